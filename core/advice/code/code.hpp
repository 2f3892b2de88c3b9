#pragma once

#include <QString>

#include "core/advice/answer.hpp"

// A route as code that stands alone. It is made from resources/programs.
namespace clferry::advice {

/// The program is the header with a `main` that checks and times it. The Python is both in one.
enum class CodeForm : std::uint8_t { header, program, python };

/// The form that the name's ending asks for. Throws InputError for another language.
CodeForm codeFormOf(const QString& path);

/// Why the route cannot be had in that form, if it cannot.
std::optional<std::string> whyNotIn(CodeForm form, const Ranked& route);

/// The best of the answer's routes that can. Null if there is none.
const Ranked* bestIn(CodeForm form, const Answer& answer);

/// Throws InputError for a route that cannot be had, or a kernel with too much data to write out.
std::string codeFor(const Ranked& route, const Answer& answer, CodeForm form);

}  // namespace clferry::advice
