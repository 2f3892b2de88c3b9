#pragma once

#include <QTimer>
#include <deque>
#include <memory>

#include "core/files/images/raw_image.hpp"
#include "core/files/run_file.hpp"
#include "core/model/charts/chart_overlay.hpp"
#include "core/supervisor/supervisor.hpp"
#include "core/supervisor/surveyor.hpp"
#include "ui/background/errands.hpp"
#include "ui/settings/choices.hpp"

namespace clferry {

/// What becomes of the runs that are open when more come.
enum class Earlier : std::uint8_t { closed, kept };

/// The window's state, with no widgets: the devices, the user's image, and the runs that are open.
/// What goes wrong comes out as `problem`.
class Workbench : public QObject {
  Q_OBJECT

 public:
  explicit Workbench(QString worker);

  void surveyDevices();
  /// With a layout, the file is read as raw data.
  void openImage(const QString& path, std::optional<RawLayout> layout = {});
  /// Reads in the background. A bad file is reported, and the others still open.
  void openRuns(const QStringList& paths, Earlier earlier);
  /// On each of the chosen devices in turn.
  void start(const Choices& choices, Earlier earlier = Earlier::closed);
  void stop();

  void choose(std::size_t caseIndex);
  void showRun(std::size_t index);
  void setBaseline(std::size_t index);
  /// Closes the run on show, unless it is the only one or measuring goes on.
  void closeRun();

  /// Runs an action that may throw for bad input.
  void attempt(const Errands::Task& action) { errands_.attempt(action); }
  [[nodiscard]] Errands& errands() { return errands_; }

  [[nodiscard]] const QString& worker() const { return worker_; }
  [[nodiscard]] const Catalog& catalog() const { return survey_.catalog; }
  [[nodiscard]] const Frame& image() const { return image_; }
  [[nodiscard]] bool running() const { return supervisor_ != nullptr; }
  [[nodiscard]] NamedRuns runs() const { return runs_; }
  /// The runs as they are now, for use while measuring goes on.
  [[nodiscard]] std::vector<NamedRun> snapshot() const;
  [[nodiscard]] Focus focus() const { return {shown_, chosen(), baseline_}; }
  /// The one on show. Null before the first.
  [[nodiscard]] const Run* run() const { return runs_.empty() ? nullptr : runs_[shown_].run.get(); }
  [[nodiscard]] const Results& results() const;
  /// The row that the user chose, or else the first that has samples.
  [[nodiscard]] std::size_t chosen() const { return chosen_.value_or(defaultChoice(results())); }

 Q_SIGNALS:
  void surveyed(const clferry::Survey& survey);
  void imageOpened(const QString& path, clferry::Shape shape);
  void runningChanged(bool running);
  /// Another run is on show. `changed` follows.
  void runReplaced();
  /// While a run goes on, at most four times a second.
  void changed();
  void problem(const QString& message);

 private:
  void add(std::vector<NamedRun> runs, Earlier earlier);
  void startNext(Earlier earlier);
  void record(const Event& event);
  void refresh();
  void finish();

  QString worker_;
  std::unique_ptr<Surveyor> surveyor_;
  Survey survey_;
  Frame image_;

  std::deque<Plan> waiting_;
  Frame measuredImage_;
  std::unique_ptr<Supervisor> supervisor_;  ///< Its run is the last of `runs_`.
  std::optional<RunFileWriter> archive_;
  std::size_t problemsTold_ = 0;
  QTimer redraw_;

  std::vector<NamedRun> runs_;
  std::size_t shown_ = 0;
  std::size_t baseline_ = 0;
  std::optional<std::size_t> chosen_;
  Errands errands_;
};

}  // namespace clferry
