#pragma once

#include "core/lessons/worksheet.hpp"

namespace clferry {

std::string lessonsJson(std::span<const Lesson> lessons);

std::string worksheetJson(const Worksheet& sheet);

}  // namespace clferry
