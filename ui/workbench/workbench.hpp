#pragma once

#include <QTimer>
#include <deque>
#include <memory>

#include "core/files/run_archive.hpp"
#include "core/files/run_file.hpp"
#include "core/model/changes/open_runs.hpp"
#include "core/supervisor/supervisor.hpp"
#include "ui/background/device_survey.hpp"
#include "ui/background/errands.hpp"
#include "ui/settings/choices.hpp"

namespace clferry {

/// The main window's state, with no widgets: the devices, the runs that are open, and the one that
/// is being measured. What goes wrong comes out as the errands' `problem`.
class Workbench : public QObject {
  Q_OBJECT

 public:
  explicit Workbench(QString worker);

  /// Reads in the background. A bad file is reported, and the others still open.
  void openRuns(const QStringList& paths, Earlier earlier);
  /// On each of the chosen devices in turn. `image` is the user's frame, or empty.
  void start(const Choices& choices, const Frame& image, Earlier earlier);
  void stop();

  void choose(std::size_t caseIndex);
  void showRun(std::size_t index);
  void setBaseline(std::size_t index);
  /// Closes the run on show, unless it is the only one or measuring goes on.
  void closeRun();

  [[nodiscard]] DeviceSurvey& survey() { return survey_; }
  [[nodiscard]] Errands& errands() { return errands_; }
  [[nodiscard]] bool running() const { return supervisor_ != nullptr; }
  [[nodiscard]] const OpenRuns& runs() const { return runs_; }
  /// The runs as they are now, for use while measuring goes on.
  [[nodiscard]] std::vector<NamedRun> snapshot() const;

 Q_SIGNALS:
  void runningChanged(bool running);
  /// Another run is on show. `changed` follows.
  void runReplaced();
  /// While a run goes on, at most four times a second.
  void changed();

 private:
  void tellOfAnotherRun();
  void tell(std::string_view problem);
  void startNext(Earlier earlier);
  void record(const Event& event);
  void refresh();
  void finish();

  DeviceSurvey survey_;

  std::deque<Plan> waiting_;
  Frame measuredImage_;
  std::unique_ptr<Supervisor> supervisor_;  ///< Its run is the last of `runs_`.
  std::optional<ArchivedRun> archive_;
  OpenRuns beforeStart_;  ///< Until the first sample, what was open before.
  std::size_t problemsTold_ = 0;
  QTimer redraw_;

  OpenRuns runs_;
  Errands errands_;
};

}  // namespace clferry
