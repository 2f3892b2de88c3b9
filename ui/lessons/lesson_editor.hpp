#pragma once

#include "ui/lessons/lesson_state.hpp"

namespace clferry {

/// The kernel that a lesson has its students edit, with what the last run found wrong in it. It is
/// hidden for any other lesson.
QWidget* lessonEditor(LessonState& state);

}  // namespace clferry
