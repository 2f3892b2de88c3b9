#pragma once

#include <QObject>
#include <memory>

#include "core/run/run.hpp"
#include "core/run/supervisor/input_folder.hpp"
#include "core/run/supervisor/job.hpp"
#include "core/run/supervisor/worker_process.hpp"

namespace clferry {

/// Sees a plan through. A worker that crashes or hangs costs the case that it was on, and a new one
/// carries on from the rounds so far.
class Supervisor : public QObject {
  Q_OBJECT

 public:
  enum class Pictures : std::uint8_t { previews, wholeFrames };

  /// `image` is the user's frame, or empty for the phantom. Throws InputError.
  Supervisor(QString worker, Plan plan, const Frame& image, Pictures pictures,
             const user::Data& data = {});

  /// Before `start`. See `Job::moreRounds`.
  void extendWith(MoreRoundsOf moreRounds) { moreRounds_ = std::move(moreRounds); }
  void start();
  /// Ends the run within a second, and keeps what was measured.
  void stop();

  [[nodiscard]] std::shared_ptr<const Run> run() const { return run_; }

 Q_SIGNALS:
  /// Each event that a run file keeps, once the run has taken it in.
  void happened(const clferry::Event& event);
  /// After RunFinished, when no worker is left.
  void finished();

 private:
  void launch();
  void take(const std::string& line);
  void attachPixels(Picture& picture);
  void workerEnded(const WorkerProcess::End& end);
  [[nodiscard]] bool extend();
  void publish(const Event& event);

  QString worker_;
  Pictures pictures_;
  InputFolder folder_;
  std::shared_ptr<Run> run_;
  std::unique_ptr<WorkerProcess> process_;
  bool picturesDue_ = true;
  std::string trying_;  ///< The variant that the worker is building, if any.
  std::vector<std::string> lostVariants_;
  bool stopping_ = false;
  MoreRoundsOf moreRounds_;
  bool extended_ = false;  ///< The worker has done its part, and a new one is to go on.
};

}  // namespace clferry
