#pragma once

#include "ui/lessons/lesson_state.hpp"

namespace clferry {

class SourceEditor;

/// After each right run of a lesson's kernel: its causes and their picture, with remarks in the
/// editor.
QWidget* lessonWhy(LessonState& state, SourceEditor& editor);

}  // namespace clferry
