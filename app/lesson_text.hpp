#pragma once

#include "core/lessons/worksheet.hpp"

// Lessons in the terminal.
namespace clferry {

std::string lessonsText(std::span<const Lesson> lessons);
std::string lessonsJson(std::span<const Lesson> lessons);

std::string questionText(const Lesson& lesson);
std::string verdictsText(const Worksheet& sheet);
std::string worksheetJson(const Worksheet& sheet);

}  // namespace clferry
