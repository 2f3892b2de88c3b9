#pragma once

#include <memory>

#include "core/supervisor/advisor.hpp"
#include "ui/background/device_survey.hpp"
#include "ui/background/errands.hpp"

namespace clferry {

/// The advice window's state, with no widgets. What goes wrong comes out as the errands' `problem`.
class Consultation : public QObject {
  Q_OBJECT

 public:
  explicit Consultation(QString worker) : survey_(std::move(worker)) {}

  /// `image` is the user's frame, or empty. Throws InputError.
  void start(const advice::Question& question, const DeviceInfo& device, const Frame& image);
  /// The answer still comes, from what was measured.
  void stop();
  void saveProgram(const QString& path, const QString& program);

  [[nodiscard]] DeviceSurvey& survey() { return survey_; }
  [[nodiscard]] Errands& errands() { return errands_; }

 Q_SIGNALS:
  void runningChanged(bool running);
  void progressed(double fraction, const QString& status);
  void answered(const clferry::advice::Answer& answer);

 private:
  void runNextHeat();
  void tellProgress();

  DeviceSurvey survey_;
  std::unique_ptr<Advisor> advisor_;  ///< Null unless it is measuring.
  Errands errands_;
};

}  // namespace clferry
