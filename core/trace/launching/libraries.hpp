#pragma once

#include <QString>

#include "core/base/system/inheritance.hpp"

namespace clferry::trace {

/// The file that the system would give `program` for a library's name or path, with links followed,
/// or nothing. Neither of them is run. A script is taken to have no search path of its own.
QString libraryFor(const QString& program, const QString& library, const Environment& environment);

}  // namespace clferry::trace
