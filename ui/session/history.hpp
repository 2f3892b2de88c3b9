#pragma once

#include <QDir>
#include <QFileInfoList>

#include "core/storage/run_file.hpp"

// The runs and the traces that the window keeps by itself.
namespace clferry {

class Measurement;
class Page;
class PlanRunner;

/// A folder to which the window writes each run or each trace as it goes, so that neither the next
/// one nor a crash loses it. Only the user deletes a file.
struct KeptFiles {
  const char* noun;
  const char* ending;
  Bytes room;  ///< Past this, the user is asked about the oldest.

  [[nodiscard]] QDir folder() const;
  /// Where `writer` is to write. If the files take more than their room once it has finished, the
  /// page asks whether to delete the oldest. After a no, that window does not ask again.
  [[nodiscard]] QString newPath(const Measurement& writer, const Page& page,
                                QString title = {}) const;
  /// Newest first. A file that the user has saved in the folder is none of them.
  [[nodiscard]] QFileInfoList all() const;
  /// None while they fit the room. Else the oldest, without which a quarter of it would be free,
  /// but never the newest.
  [[nodiscard]] QFileInfoList surplus() const;
  /// When it was made, and its title.
  [[nodiscard]] QString describe(const QFileInfo& file) const;
};

inline constexpr KeptFiles keptRuns{"run", automaticEnding, Bytes{1} << 30};
inline constexpr KeptFiles keptTraces{"trace", ".auto.cltrace", Bytes{4} << 30};

/// Writes the runner's runs to the kept ones, from their first sample. Call it before they start.
void keepRuns(PlanRunner& runner, const QString& title, const Page& page);

}  // namespace clferry
