#pragma once

#include <QDir>
#include <QFileInfoList>

#include "core/base/units.hpp"

namespace clferry {

/// A folder to which the window writes each run or each trace as it goes, so that neither the next
/// one nor a crash loses it. Nothing here deletes a file.
struct KeptFiles {
  const char* noun;
  const char* ending;
  Bytes room;  ///< Past this, the user is asked about the oldest.

  [[nodiscard]] QDir folder() const;
  [[nodiscard]] QString newPath(QString title = {}) const;
  /// Newest first. A file that the user has saved in the folder is none of them.
  [[nodiscard]] QFileInfoList all() const;
  /// None while they fit the room. Else the oldest, without which a quarter of it would be free,
  /// but never the newest.
  [[nodiscard]] QFileInfoList surplus() const;
  /// When it was made, and its title.
  [[nodiscard]] QString describe(const QFileInfo& file) const;
};

/// The ending of the runs that the window saves by itself, whose names are not the user's.
inline constexpr const char* automaticEnding = ".auto.jsonl";

inline constexpr KeptFiles keptRuns{"run", automaticEnding, Bytes{1} << 30};
inline constexpr KeptFiles keptTraces{"trace", ".auto.cltrace", Bytes{4} << 30};

Bytes bytesIn(const QFileInfoList& files);

}  // namespace clferry
