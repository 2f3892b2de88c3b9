#pragma once

#include <string_view>

#include "core/lessons/lesson.hpp"

class QFileInfo;

namespace clferry {

/// `file` gives the lesson its name, and its recordings their folder. Throws InputError with the
/// line and the cause.
Lesson parseLesson(std::string_view text, const QFileInfo& file);

}  // namespace clferry
