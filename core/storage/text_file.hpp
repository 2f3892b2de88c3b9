#pragma once

#include <QByteArray>
#include <QString>

#include "core/base/units.hpp"

namespace clferry {

/// A file that people type, as UTF-8 without a byte order mark. Throws InputError, also if it has
/// more than `most` bytes.
QByteArray readTextFile(const QString& path, Bytes most);

/// Text from a web page has no-break spaces, which look like spaces and are none to a parser.
std::string withPlainSpaces(QByteArray text);

}  // namespace clferry
