#include "ui/workbench.hpp"

#include <QFileInfo>

#include "core/files/image_file.hpp"
#include "core/model/errors.hpp"
#include "core/model/host.hpp"
#include "core/model/result_text.hpp"
#include "ui/labels.hpp"
#include "ui/run_archive.hpp"

namespace clferry {

Workbench::Workbench(QString worker) : worker_(std::move(worker)) {
  // The window must not disturb what it measures.
  redraw_.setInterval(std::chrono::milliseconds(300));
  redraw_.setSingleShot(true);
  connect(&redraw_, &QTimer::timeout, this, &Workbench::refresh);
}

void Workbench::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::bad_alloc&) {
    Q_EMIT problem("There is not enough memory for this; try a smaller frame.");
  } catch (const std::runtime_error& error) {
    Q_EMIT problem(asSentence(error.what()));
  }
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

void Workbench::openImage(const QString& path) {
  attempt([&] {
    const LoadedImage loaded = readImage(path);
    image_ = loaded.frame;
    Q_EMIT imageOpened(path, image_);
    for (const std::string& notice : loaded.notices) {
      Q_EMIT problem(QFileInfo(path).fileName() + ": " + qtText(notice) + ".");
    }
  });
}

void Workbench::openRun(const QString& path) {
  attempt([&] {
    if (running()) throw InputError("a run is going on; stop it before you open another");
    show(std::make_shared<Run>(clferry::openRun(path)));
  });
}

void Workbench::start(const Choices& choices) {
  if (running()) return;
  attempt([&] {
    const DeviceInfo& device = deviceOf(choices, survey_.inventory);
    const Frame image = choices.image.isEmpty() ? Frame() : image_;
    const Request request = requestOf(choices, survey_.catalog, device, image);
    supervisor_ = std::make_unique<Supervisor>(
        worker_, makePlan(request, survey_.catalog, device, thisMachine().memory), image,
        Supervisor::Pictures::wholeFrames);
    connect(supervisor_.get(), &Supervisor::happened, this, &Workbench::record);
    connect(supervisor_.get(), &Supervisor::finished, this, &Workbench::finish,
            Qt::QueuedConnection);
    Q_EMIT runningChanged(true);
    attempt([&] { archive_.emplace(newArchivePath()); });
    show(supervisor_->run());
    supervisor_->start();
  });
}

void Workbench::stop() {
  if (running()) supervisor_->stop();
}

void Workbench::choose(std::size_t caseIndex) {
  chosen_ = caseIndex;
  Q_EMIT changed();
}

void Workbench::show(std::shared_ptr<const Run> run) {
  run_ = std::move(run);
  chosen_.reset();
  problemsTold_ = 0;
  Q_EMIT runReplaced();
  refresh();
}

void Workbench::record(const Event& event) {
  if (archive_) attempt([&] { archive_->append(event); });
  if (!redraw_.isActive()) redraw_.start();
}

void Workbench::refresh() {
  redraw_.stop();
  results_ = resultsOf(*run_);
  Q_EMIT changed();
  for (; problemsTold_ < run_->problems().size(); ++problemsTold_) {
    Q_EMIT problem(asSentence(run_->problems()[problemsTold_]));
  }
}

void Workbench::finish() {
  supervisor_.reset();
  archive_.reset();
  refresh();
  Q_EMIT runningChanged(false);
  if (const auto failures = failuresOf(results_); !failures.empty()) {
    Q_EMIT problem(asSentence(failures));
  }
}

}  // namespace clferry
