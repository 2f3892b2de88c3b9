#pragma once

#include <QString>
#include <filesystem>
#include <functional>
#include <string_view>

#include "core/base/errors.hpp"

class QFileDevice;

namespace clferry {

/// "cannot read 'PATH': CAUSE"
InputError readError(const QString& path, std::string_view cause);
InputError writeError(const QString& path, std::string_view cause);
/// With the system's reason for the device's failure, and the way out.
InputError writeError(const QString& path, const QFileDevice& file);

/// Opens an input for reading, or throws InputError with the cause.
void openToRead(QFileDevice& file);

/// Whether the path names a pipe or a device, which is written in place and never replaced.
bool isSpecialFile(const QString& path);

/// The file that a write to this name would reach, which need not exist yet. It has a parent path.
std::filesystem::path behindLinks(const std::filesystem::path& name);

/// Flushes, and says whether anything was lost. Nothing is, in a pipe whose reader has had enough.
bool writingFailed(QFileDevice& file);

/// Writes a whole file or none of it: after a failure, an older file of that name is intact.
/// Throws InputError, also if another clferry is writing it. It replaces any file, so an output
/// goes through `saveOutput`.
void saveFile(const QString& path, const std::function<void(QFileDevice&)>& write);

/// Throws what `saveFile` would throw of the name and its folder. Changes nothing.
void checkWritable(const QString& path);

}  // namespace clferry
