#pragma once

#include <QList>
#include <functional>

class QAction;
class QMenu;
class QWidget;

// The main window's menus, but for File. Each belongs to `window`.
namespace clferry {

class FrameFields;
class RunControls;
class Workbench;

QMenu* runMenu(QWidget* window, Workbench& workbench, const RunControls& controls,
               const std::function<void()>& runAndCompare);
QMenu* viewMenu(QWidget* window, const QList<QAction*>& tabs, QMenu* chartMenu, QWidget* table);
/// Advice starts from the image that is chosen in `frame`, if one is.
QMenu* toolsMenu(QWidget* window, Workbench& workbench, const FrameFields& frame);
QMenu* helpMenu(QWidget* window);

}  // namespace clferry
