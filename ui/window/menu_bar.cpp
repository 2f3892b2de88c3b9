#include "ui/window/menu_bar.hpp"

#include <QActionGroup>
#include <QMessageBox>

#include "ui/doctor/doctor_dialog.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/window/manual.hpp"

namespace clferry {

MenuBar::MenuBar(QWidget* window, Session& session, const RunControls& controls) {
  QMenu* file = addMenu("&File");
  openImage_ = file->addAction("Open &Image…", QKeySequence("Ctrl+I"), &session.frame(),
                               &FrameFields::askForImage);
  openSeries_ =
      file->addAction("Open DICO&M Folder…", &session.frame(), &FrameFields::askForSeries);
  places_[Page::Menu::file] = {file, file->addSeparator()};
  file->addAction("&Quit", window, &QWidget::close)
      ->setShortcuts({QKeySequence("Ctrl+Q"), QKeySequence("Ctrl+W")});

  QMenu* run = addMenu("&Run");
  run->addActions({controls.runAction(), controls.stopAction()});
  places_[Page::Menu::run] = {run, controls.stopAction()};
  run->addSeparator();
  QAction* scan = run->addAction("&Look for Devices Again", &session, &Session::scanDevices);

  addViewMenu(session);
  QAction* doctor =
      addMenu("&Tools")->addAction("OpenCL &Doctor…", this, [window] { showDoctor(window); });
  addHelpMenu();
  for (const QAction* action : {openImage_, openSeries_, scan, doctor})
    connect(&session, &Session::runningChanged, action, &QAction::setDisabled);
}

void MenuBar::addViewMenu(Session& session) {
  QMenu* view = addMenu("&View");
  endOfPages_ = view->addSeparator();
  places_[Page::Menu::view] = {view, view->addSeparator()};
  view->addAction(&session.presentAction());
  view->addSeparator();
  auto* group = new QActionGroup(view);
  for (const Appearance appearance : allOf<Appearance>()) {
    QAction* action = view->addAction("&" + qtText(name(appearance)) + " Colours", view,
                                      [appearance] { setAppearance(appearance); });
    action->setCheckable(true);
    action->setChecked(appearance == savedAppearance());
    group->addAction(action);
  }
}

void MenuBar::addHelpMenu() {
  QMenu* menu = addMenu("&Help");
  help_ = menu->addAction("&Help for This Page", QKeySequence("F1"), this,
                          [this] { showManual(window(), manualPage_); });
  menu->addAction("Three Short &Walks", this, [this] { showManual(window(), "start.md"); });
  menu->addAction("&About clferry", this, [this] {
    QMessageBox::about(window(), "About clferry",
                       "<b>clferry " CLFERRY_VERSION
                       "</b><p>Finds the fastest correct way to get an image onto an OpenCL "
                       "device and back.<p>It uses Qt Charts, which is under the GNU GPL, "
                       "version 3.");
  });
}

void MenuBar::add(const PageInfo& page, const std::function<void()>& turnTo) {
  QMenu* view = places_.at(Page::Menu::view).menu;
  view->insertAction(endOfPages_,
                     view->addAction(page.name, QKeySequence(page.shortcut), this, turnTo));
}

void MenuBar::showPage(const Page& page) {
  manualPage_ = page.info().manual;
  for (QAction* action : {openImage_, openSeries_}) action->setVisible(page.info().usesFrame);
  for (auto& [which, place] : places_) {
    for (QAction* action : std::as_const(place.actions)) place.menu->removeAction(action);
    place.actions = page.menu(which).actions();
    place.menu->insertActions(place.before, place.actions);
  }
}

}  // namespace clferry
