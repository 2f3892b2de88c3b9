#pragma once

#include <QTimer>

#include "core/model/lessons/worksheet.hpp"
#include "core/supervisor/supervisor.hpp"
#include "ui/background/device_survey.hpp"
#include "ui/background/errands.hpp"

namespace clferry {

/// The lesson window's state, with no widgets. What goes wrong comes out as the errands' `problem`.
class Classroom : public QObject {
  Q_OBJECT

 public:
  enum class Scale : std::uint8_t { lab, full };

  explicit Classroom(QString worker);

  void open(const QString& path);
  void predict(std::size_t claim, Ruling ruling);
  /// `changes` are options as the student typed them.
  void start(const DeviceInfo& device, Scale scale, const QString& changes);
  void stop();
  /// Goes on to the verdicts without a run.
  void revealRecordings();
  void exportPage(const QString& path, const QString& student);
  void copyLesson(const QString& lesson, const QString& path);

  [[nodiscard]] DeviceSurvey& survey() { return survey_; }
  [[nodiscard]] Errands& errands() { return errands_; }
  /// Null until a lesson is open.
  [[nodiscard]] const Worksheet* sheet() const { return sheet_ ? &*sheet_ : nullptr; }
  [[nodiscard]] bool running() const { return supervisor_ != nullptr; }
  /// Whether figures have been shown. From then on the prediction stands.
  [[nodiscard]] bool predictionStands() const { return predictionStands_; }
  [[nodiscard]] bool revealed() const { return revealed_; }

 Q_SIGNALS:
  void opened();
  void runningChanged(bool running);
  /// While a run goes on, at most four times a second, and as it ends.
  void progressed(const clferry::Run& run);
  /// The worksheet has verdicts to show.
  void judged();

 private:
  void finish(const OptionValues& changes);

  DeviceSurvey survey_;
  std::optional<Worksheet> sheet_;
  std::unique_ptr<Supervisor> supervisor_;
  bool predictionStands_ = false;
  bool revealed_ = false;
  QTimer redraw_;
  Errands errands_;
};

}  // namespace clferry
