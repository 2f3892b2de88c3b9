#pragma once

#include "core/files/kept_files.hpp"
#include "ui/widgets/file_dialogs.hpp"

class QMenu;

// The runs and the traces that the window keeps by itself.
namespace clferry {

class Page;
class PlanRunner;

/// Writes the runner's runs to the kept ones, from their first sample. Call it before they start.
void keepRuns(PlanRunner& runner, const QString& title, const Page& page);

/// Adds a menu of the newest, which also leads to the rest.
QMenu* addRecentMenu(QMenu& menu, const QString& title, const KeptFiles& kept, const UsePath& open);

/// If they take more than their room, asks whether to delete the oldest. After a no, that window
/// does not ask again.
void offerToMakeRoom(QWidget* window, const KeptFiles& kept);

}  // namespace clferry
