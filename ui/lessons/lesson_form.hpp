#pragma once

#include <QWidget>

#include "ui/lessons/lesson_state.hpp"

namespace clferry {

/// The settings of a lesson's run. They start as the lesson has them, and the student may change
/// them.
class LessonForm : public QWidget {
 public:
  LessonForm(LessonState& state, Session& session);

  /// The lesson's own settings, with these on top.
  void suggest(const OptionValues& changes);
  /// Those that differ from the lesson's. Throws InputError.
  [[nodiscard]] OptionValues changes() const;

 private:
  void showLesson();

  LessonState* state_;
  Session* session_;
  QFormLayout* form_ = formOf(this);
  std::map<Option, QComboBox*> fields_;
  OptionValues usual_;  ///< Of each field, on the chosen device.
};

}  // namespace clferry
