#pragma once

#include <QTemporaryDir>
#include <span>

#include "core/trace/layer/tuning_files.hpp"

// The file that `clferry tune` writes and `clferry boost --tuned` applies.
namespace clferry::trace {

using TunedEntries = std::vector<tuning::Entry>;

std::string tunedFileOf(std::span<const tuning::Entry> entries);
/// Throws InputError with the line.
TunedEntries parseTunedFile(std::string_view text);
/// Throws InputError.
TunedEntries readTunedFile(const QString& path);

/// Why a run may have used none of these, in a sentence's second half.
std::string whyUnused(std::span<const tuning::Entry> entries);

/// Where the layer finds entries, for as long as this lasts. See `tuning::folderVariable`.
class TunedFolder {
 public:
  /// Throws InputError.
  explicit TunedFolder(const TunedEntries& entries);

  [[nodiscard]] std::filesystem::path path() const { return folder_.path().toStdString(); }

 private:
  QTemporaryDir folder_;
};

}  // namespace clferry::trace
