#pragma once

#include "core/model/lessons/worksheet.hpp"

// A lesson in the terminal.
namespace clferry {

std::string questionText(const Lesson& lesson);
std::string verdictsText(const Worksheet& sheet);
std::string worksheetJson(const Worksheet& sheet);

}  // namespace clferry
