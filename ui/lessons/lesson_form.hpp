#pragma once

#include <QWidget>

#include "ui/lessons/lesson_state.hpp"

class QLineEdit;

namespace clferry {

/// The settings of a lesson's run: its set-up, and what the student changes.
class LessonForm : public QWidget {
 public:
  /// Enter in its text field calls `run`.
  LessonForm(LessonState& state, const DeviceFields& devices, const std::function<void()>& run);

  void suggest(const QString& changes);
  /// To the lesson's own options. Throws InputError.
  [[nodiscard]] OptionValues changes() const;

 private:
  [[nodiscard]] OptionValues scale() const;
  void showSetUp();

  LessonState* state_;
  const DeviceFields* devices_;
  QLabel* setUp_;
  QCheckBox* full_;
  QLineEdit* changes_;
};

}  // namespace clferry
