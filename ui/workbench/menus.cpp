#include "ui/workbench/menus.hpp"

#include <QActionGroup>
#include <QMenu>
#include <QMessageBox>

#include "ui/advice/advice_window.hpp"
#include "ui/appearance.hpp"
#include "ui/doctor_dialog.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/lesson_window.hpp"
#include "ui/settings/frame_fields.hpp"
#include "ui/widgets/run_controls.hpp"
#include "ui/workbench/workbench.hpp"

namespace clferry {
namespace {

/// A tool's window is modal, since two measurements would disturb each other.
void showTool(QWidget* tool) {
  tool->setAttribute(Qt::WA_DeleteOnClose);
  tool->setWindowModality(Qt::ApplicationModal);
  tool->show();
}

void disableDuringRuns(const QList<QAction*>& actions, const Workbench& workbench) {
  for (const QAction* action : actions) {
    QObject::connect(&workbench, &Workbench::runningChanged, action, &QAction::setDisabled);
  }
}

}  // namespace

QMenu* runMenu(QWidget* window, Workbench& workbench, const RunControls& controls,
               const std::function<void()>& runAndCompare) {
  auto* menu = new QMenu("&Run", window);
  menu->addAction(controls.runAction());
  QAction* compare =
      menu->addAction("Run and &Compare", QKeySequence("Shift+F5"), menu, runAndCompare);
  compare->setEnabled(controls.runAction()->isEnabled());
  QObject::connect(controls.runAction(), &QAction::enabledChanged, compare, &QAction::setEnabled);
  menu->addAction(controls.stopAction());
  menu->addSeparator();
  disableDuringRuns(
      {menu->addAction("&Look for Devices Again", &workbench.survey(), &DeviceSurvey::look)},
      workbench);
  return menu;
}

QMenu* viewMenu(QWidget* window, const QList<QAction*>& tabs, QMenu* chartMenu, QWidget* table) {
  auto* menu = new QMenu("&View", window);
  menu->addActions(tabs);
  menu->addAction("Results &Table", QKeySequence("F6"), table,
                  [table] { table->setFocus(Qt::ShortcutFocusReason); });
  menu->addSeparator();
  menu->addMenu(chartMenu);
  menu->addSeparator();
  auto* group = new QActionGroup(menu);
  for (const Appearance appearance : allOf<Appearance>()) {
    QAction* action = menu->addAction("&" + qtText(name(appearance)) + " Colours", menu,
                                      [appearance] { setAppearance(appearance); });
    action->setCheckable(true);
    action->setChecked(appearance == savedAppearance());
    group->addAction(action);
  }
  return menu;
}

QMenu* toolsMenu(QWidget* window, Workbench& workbench, const FrameFields& frame) {
  auto* menu = new QMenu("&Tools", window);
  const QString worker = workbench.survey().worker();
  menu->addAction("&Advice…", QKeySequence("Ctrl+D"), menu, [worker, &frame] {
    auto* tool = new AdviceWindow(worker);
    if (!frame.image().empty()) tool->useImage(frame.imagePath(), frame.image());
    showTool(tool);
  });
  menu->addAction("&Lessons…", QKeySequence("Ctrl+L"), menu,
                  [worker] { showTool(new LessonWindow(worker)); });
  menu->addAction("OpenCL &Doctor…", menu, [window] { showDoctor(window); });
  disableDuringRuns(menu->actions(), workbench);
  return menu;
}

QMenu* helpMenu(QWidget* window) {
  auto* menu = new QMenu("&Help", window);
  menu->addAction("&About clferry", menu, [window] {
    QMessageBox::about(window, "About clferry",
                       "<b>clferry " CLFERRY_VERSION
                       "</b><p>Finds the fastest correct way to get an image onto an OpenCL "
                       "device and back.<p>It uses Qt Charts, which is under the GNU GPL, "
                       "version 3.");
  });
  return menu;
}

}  // namespace clferry
