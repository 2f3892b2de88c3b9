#pragma once

#include <QMainWindow>

#include "ui/window/page_stack.hpp"

namespace clferry {

class Banner;
class MenuBar;
class RunControls;
class SettingsColumn;
class SideBar;
class ToolBar;

/// Lays out the pages and what they share, and wires them together.
class MainWindow : public QMainWindow {
 public:
  explicit MainWindow(const QString& worker);

  /// Shows the page of that class, and gives it.
  template <std::derived_from<Page> Wanted>
  Wanted& turnTo() {
    auto* page = pages_->findChild<Wanted*>();
    pages_->setCurrentWidget(page);
    return *page;
  }

  /// Each in the page that knows its ending.
  void openFiles(const QStringList& paths) { pages_->openFiles(paths); }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void setUpWindow();
  void layOut();
  void wire();
  void add(Page* page);
  void showPage();
  void refresh();
  void focusPage();
  void present(bool on);

  Session session_;
  PageStack* pages_;
  SideBar* sideBar_;
  QVBoxLayout* headers_;
  SettingsColumn* settings_;
  RunControls* controls_;
  Banner* banner_;
  MenuBar* menus_;
  ToolBar* tools_;
  qreal textScale_ = 1;
};

}  // namespace clferry
