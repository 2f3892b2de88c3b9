#include "core/run/supervisor/supervisor.hpp"

#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include <spdlog/spdlog.h>

#include "core/base/errors.hpp"
#include "core/base/system/frame_file.hpp"
#include "core/base/system/host.hpp"
#include "core/run/json.hpp"
#include "core/run/protocol.hpp"

namespace clferry {
namespace {

/// What the author of a kernel should look for.
std::string withHint(const WorkerProcess::End& end, const Case& spec) {
  if (!spec.configuration || end.outcome == Outcome::error) return end.reason;
  return end.reason + (end.outcome == Outcome::timedOut
                           ? "; look for a loop that never ends, or a barrier that not every "
                             "work-item reaches. For a kernel that is merely slow, raise --timeout"
                           : "; look for an index that is far out of bounds, in local memory too");
}

bool endsPictures(const Event& event) {
  const auto* picture = std::get_if<Picture>(&event);
  return picture == nullptr || picture->kind != PictureKind::frame;
}

/// A worker that follows a lost variant begins again the round that the last one had begun.
bool repeats(const Event& event, const Run& run) {
  const auto* round = std::get_if<RoundStarted>(&event);
  return round != nullptr && run.caseInRound() == round->caseIndex;
}

}  // namespace

Supervisor::Supervisor(QString worker, Plan plan, const Frame& image, Pictures pictures,
                       const user::Data& data)
    : worker_(std::move(worker)),
      pictures_(pictures),
      folder_(image, data, pictures == Pictures::wholeFrames),
      run_(std::make_shared<Run>(RunStarted{
          CLFERRY_VERSION, QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toStdString(),
          thisMachine(), std::move(plan)})) {}

void Supervisor::start() {
  Q_EMIT happened(run_->start());
  launch();
}

void Supervisor::stop() {
  stopping_ = true;
  if (process_) process_->stop();
}

void Supervisor::launch() {
  process_ = std::make_unique<WorkerProcess>();
  connect(process_.get(), &WorkerProcess::sent, this, &Supervisor::take);
  // Queued, since the process object is replaced in response.
  connect(process_.get(), &WorkerProcess::ended, this, [this](const WorkerProcess::End& end) {
    QTimer::singleShot(0, this, [this, end] { workerEnded(end); });
  });
  const QString cache = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation);
  const Assignment assignment{.plan = run_->plan(),
                              .histories = run_->histories(),
                              .pictures = picturesDue_,
                              .tuningFolder = cache.toStdString() + "/clferry/tuning",
                              .lostVariants = lostVariants_};
  process_->start(worker_, {"run", folder_.name()}, encode(assignment) + '\n',
                  run_->plan().conditions.timeout);
}

void Supervisor::take(const std::string& line) {
  try {
    Event event = decodeEvent(line);
    const auto* heartbeat = std::get_if<Heartbeat>(&event);
    trying_ = heartbeat == nullptr ? "" : heartbeat->trying;
    if (heartbeat != nullptr || repeats(event, *run_)) return;
    if (endsPictures(event)) picturesDue_ = false;
    if (auto* picture = std::get_if<Picture>(&event)) attachPixels(*picture);
    // After a fault on the device, NVIDIA's driver serves that process no more.
    if (const auto* end = std::get_if<CaseFinished>(&event);
        end != nullptr && end->outcome == Outcome::crashed)
      return process_->abandon({end->outcome, end->reason});
    if (const auto* end = std::get_if<RunFinished>(&event);
        end != nullptr && !end->stopped && extend())
      return process_->stop();
    publish(event);
    if (run_->finished()) process_->stop();
  } catch (const std::exception& error) {
    process_->abandon({Outcome::crashed, std::string("the worker sent nonsense: ") + error.what()});
  }
}

void Supervisor::attachPixels(Picture& picture) {
  if (pictures_ == Pictures::previews) return;
  const auto path = folder_.path() / protocol::pictureFile(picture);
  try {
    picture.pixels = mapFrameFile(path, picture.shape);
    std::filesystem::remove(path);
  } catch (const std::system_error& error) {
    spdlog::debug("{}", error.what());
    if (picture.caseIndex) return;  // Not all of them come whole.
    publish(
        Notice{fmt::format("there was no room for the {} in '{}'; set TMPDIR to a larger folder",
                           name(picture.kind), QDir::tempPath().toStdString())});
  }
}

void Supervisor::workerEnded(const WorkerProcess::End& end) {
  process_.reset();
  if (!run_->finished() && stopping_) {
    for (const Event& event : run_->cancellation(std::string(stoppedByUser))) publish(event);
  }
  if (run_->finished()) {
    Q_EMIT finished();
    return;
  }
  if (std::exchange(extended_, false)) return launch();
  // Each death settles one thing, so a worker that always dies still brings the run to an end.
  const auto next = nextRound(run_->plan().conditions.iterations, run_->histories());
  if (!trying_.empty()) {
    spdlog::warn("dropped {}: {}", trying_, end.reason);
    lostVariants_.push_back(std::exchange(trying_, {}));
    launch();
    return;
  }
  if (std::exchange(picturesDue_, false)) {
    publish(Notice{"the device could not transpose the frame: " + end.reason});
  } else if (next) {
    const std::size_t index = run_->caseInRound().value_or(next->caseIndex);
    publish(CaseFinished{index, end.outcome, withHint(end, run_->plan().cases[index])});
  }
  if (std::ranges::all_of(run_->histories(), &History::finished)) {
    publish(RunFinished{});
    Q_EMIT finished();
  } else {
    launch();
  }
}

bool Supervisor::extend() {
  if (!moreRounds_ || stopping_) return false;
  for (const MoreRounds& more : moreRounds_(*run_)) {
    publish(more);
    extended_ = true;
  }
  return extended_;
}

void Supervisor::publish(const Event& event) {
  run_->apply(event);
  Q_EMIT happened(event);
}

}  // namespace clferry
