#pragma once

#include <QString>

namespace clferry {

/// Throws InputError if the name's ending asks for a language that advice does not write.
void checkProgramName(const QString& path);

}  // namespace clferry
