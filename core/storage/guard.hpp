#pragma once

#include <QString>
#include <filesystem>
#include <functional>

#include "core/storage/file_kind.hpp"

class QFileDevice;

// The one guard of all outputs. An output replaces no input, no file of another kind, and nothing
// at all if it is empty.
namespace clferry {

/// From now on, each file that this process reads is an input.
void guardInputs();

/// `openToRead` calls this. It is also for files that another process reads for this one.
void noteInput(const std::filesystem::path& file);

/// For a document that the user opened, and now asks to save over.
void releaseInput(const QString& path);

/// Under any spelling or link, and whether or not it is there yet.
bool isSameFile(const std::filesystem::path& one, const std::filesystem::path& another);

/// Throws InputError if such an output cannot or may not be written there. Changes nothing.
void checkOutput(const QString& path, FileKind kind);

/// `saveFile`, behind the guard.
void saveOutput(const QString& path, FileKind kind, const std::function<void(QFileDevice&)>& write);

/// Whether a file of that name has anything to lose.
bool hasContent(const QString& path);

}  // namespace clferry
