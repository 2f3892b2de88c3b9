#include "ui/workbench/workbench.hpp"

#include <QElapsedTimer>
#include <QFileInfo>

#include "core/files/images/image_file.hpp"
#include "core/model/errors.hpp"
#include "core/model/results/result_text.hpp"
#include "core/system/host.hpp"
#include "ui/labels.hpp"
#include "ui/workbench/run_archive.hpp"

namespace clferry {

using namespace std::chrono_literals;

Workbench::Workbench(QString worker) : worker_(std::move(worker)) {
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &Workbench::refresh);
  connect(&errands_, &Errands::problem, this, &Workbench::problem);
}

void Workbench::surveyDevices() {
  surveyor_ = std::make_unique<Surveyor>(worker_);
  connect(surveyor_.get(), &Surveyor::finished, this, [this](const Survey& survey) {
    survey_ = survey;
    Q_EMIT surveyed(survey_);
    if (survey.inventory.devices.empty()) return;
    for (const std::string& text : survey.inventory.problems) Q_EMIT problem(asSentence(text));
  });
}

void Workbench::openImage(const QString& path, std::optional<RawLayout> layout) {
  attempt([&] {
    const LoadedImage loaded = layout ? readRawImage(path, *layout) : readImage(path);
    image_ = loaded.frame;
    Q_EMIT imageOpened(path, image_.shape());
    for (const std::string& notice : loaded.notices) {
      Q_EMIT problem(QFileInfo(path).fileName() + ": " + qtText(notice) + ".");
    }
  });
}

void Workbench::openRuns(const QStringList& paths, Earlier earlier) {
  const auto opened = std::make_shared<std::vector<NamedRun>>();
  for (const QString& path : paths) {
    errands_.start([path, opened] {
      std::ranges::move(clferry::openRuns(path), std::back_inserter(*opened));
    });
  }
  errands_.start([] {},
                 [this, opened, earlier] {
                   if (running())
                     throw InputError("a run is going on; stop it before you open another");
                   if (opened->empty()) return;
                   for (const NamedRun& each : *opened) {
                     for (const std::string& text : each.run->problems())
                       Q_EMIT problem(asSentence(text));
                   }
                   add(std::move(*opened), earlier);
                 });
}

void Workbench::add(std::vector<NamedRun> runs, Earlier earlier) {
  if (earlier == Earlier::closed) {
    runs_.clear();
    shown_ = baseline_ = 0;
    chosen_.reset();
  }
  // The first run that has something to be compared with.
  const std::size_t first = runs_.empty() && runs.size() > 1 ? 1 : runs_.size();
  std::ranges::move(runs, std::back_inserter(runs_));
  nameRuns(runs_);
  showRun(first);
}

void Workbench::showRun(std::size_t index) {
  // The chosen row stays chosen, if this run has it too.
  if (chosen_) {
    const Result* same = runs_.at(index).find(results().cases.at(*chosen_).spec);
    chosen_ = same == nullptr ? std::nullopt : std::optional(same->caseIndex);
  }
  shown_ = index;
  Q_EMIT runReplaced();
  Q_EMIT changed();
}

void Workbench::setBaseline(std::size_t index) {
  const std::size_t before = std::exchange(baseline_, index);
  showRun(shown_ == index ? before : shown_);
}

void Workbench::closeRun() {
  if (running() || runs_.size() < 2) return;
  runs_.erase(runs_.begin() + static_cast<std::ptrdiff_t>(shown_));
  baseline_ = baseline_ == shown_ ? 0 : baseline_ - (baseline_ > shown_ ? 1 : 0);
  chosen_.reset();
  nameRuns(runs_);
  showRun(std::min(shown_, runs_.size() - 1));
}

void Workbench::choose(std::size_t caseIndex) {
  chosen_ = caseIndex;
  Q_EMIT changed();
}

const Results& Workbench::results() const {
  static const Results none;
  return runs_.empty() ? none : runs_[shown_].results;
}

std::vector<NamedRun> Workbench::snapshot() const {
  std::vector<NamedRun> runs = runs_;
  if (running()) {
    runs.back() = NamedRun(std::make_shared<const Run>(*supervisor_->run()));
    nameRuns(runs);
  }
  return runs;
}

void Workbench::start(const Choices& choices, Earlier earlier) {
  if (running()) return;
  attempt([&] {
    measuredImage_ = choices.image.isEmpty() ? Frame() : image_;
    std::deque<Plan> plans;
    for (const DeviceInfo& device : devicesOf(choices, survey_.inventory)) {
      plans.push_back(makePlan(requestOf(choices, survey_.catalog, device, measuredImage_),
                               survey_.catalog, device, thisMachine().memory));
    }
    waiting_ = std::move(plans);
    attempt([&] { archive_.emplace(newArchivePath(titleOf(choices, waiting_.front()))); });
    startNext(earlier);
  });
}

void Workbench::startNext(Earlier earlier) {
  supervisor_ = std::make_unique<Supervisor>(worker_, std::move(waiting_.front()), measuredImage_,
                                             Supervisor::Pictures::wholeFrames);
  waiting_.pop_front();
  problemsTold_ = 0;
  redraw_.setInterval(300ms);
  connect(supervisor_.get(), &Supervisor::happened, this, &Workbench::record);
  connect(supervisor_.get(), &Supervisor::finished, this, &Workbench::finish, Qt::QueuedConnection);
  Q_EMIT runningChanged(true);
  add({NamedRun(supervisor_->run())}, earlier);
  supervisor_->start();
}

void Workbench::stop() {
  waiting_.clear();
  if (running()) supervisor_->stop();
}

void Workbench::record(const Event& event) {
  if (archive_) attempt([&] { archive_->append(event); });
  if (!redraw_.isActive()) redraw_.start();
}

void Workbench::refresh() {
  redraw_.stop();
  QElapsedTimer cost;
  cost.start();
  NamedRun& live = runs_.back();
  live.results = resultsOf(*live.run);
  Q_EMIT changed();
  for (; problemsTold_ < live.run->problems().size(); ++problemsTold_) {
    Q_EMIT problem(asSentence(live.run->problems()[problemsTold_]));
  }
  // The window must not disturb what it measures, so a costly redraw comes less often.
  redraw_.setInterval(std::clamp<std::chrono::milliseconds>(cost.elapsed() * 30ms, 300ms, 2000ms));
}

void Workbench::finish() {
  supervisor_.reset();
  refresh();
  if (const auto failures = failuresOf(runs_.back().results); !failures.empty()) {
    Q_EMIT problem(asSentence(failures));
  }
  if (!waiting_.empty()) attempt([&] { startNext(Earlier::kept); });
  if (running()) return;
  archive_.reset();
  measuredImage_ = {};
  Q_EMIT runningChanged(false);
}

}  // namespace clferry
