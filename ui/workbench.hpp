#pragma once

#include <QObject>
#include <QTimer>
#include <functional>
#include <memory>

#include "core/files/run_file.hpp"
#include "core/model/chart_data.hpp"
#include "core/supervisor/supervisor.hpp"
#include "core/supervisor/surveyor.hpp"
#include "ui/settings/choices.hpp"

namespace clferry {

/// The window's state, with no widgets: the devices, the user's image, and the run on show.
/// What goes wrong comes out as `problem`.
class Workbench : public QObject {
  Q_OBJECT

 public:
  explicit Workbench(QString worker);

  void surveyDevices();
  void openImage(const QString& path);
  void openRun(const QString& path);
  void start(const Choices& choices);
  void stop();
  void choose(std::size_t caseIndex);

  /// Runs an action that may throw for bad input.
  void attempt(const std::function<void()>& action);

  [[nodiscard]] const Frame& image() const { return image_; }
  [[nodiscard]] bool running() const { return supervisor_ != nullptr; }
  /// Null before the first run.
  [[nodiscard]] const Run* run() const { return run_.get(); }
  [[nodiscard]] const Results& results() const { return results_; }
  /// The row that the user chose, or else the first that has samples.
  [[nodiscard]] std::size_t chosen() const { return chosen_.value_or(defaultChoice(results_)); }

 Q_SIGNALS:
  void surveyed(const clferry::Survey& survey);
  void imageOpened(const QString& path, const clferry::Frame& image);
  void runningChanged(bool running);
  /// Another run is on show. `changed` follows.
  void runReplaced();
  /// While a run goes on, at most four times a second.
  void changed();
  void problem(const QString& message);

 private:
  void show(std::shared_ptr<const Run> run);
  void record(const Event& event);
  void refresh();
  void finish();

  QString worker_;
  std::unique_ptr<Surveyor> surveyor_;
  Survey survey_;
  Frame image_;
  std::unique_ptr<Supervisor> supervisor_;
  std::optional<RunFileWriter> archive_;
  std::shared_ptr<const Run> run_;
  Results results_;
  std::optional<std::size_t> chosen_;
  std::size_t problemsTold_ = 0;
  QTimer redraw_;
};

}  // namespace clferry
