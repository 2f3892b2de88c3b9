#pragma once

#include <QMenuBar>

#include "ui/window/run_controls.hpp"

namespace clferry {

/// The window's menus, which take in the actions of the page on show.
class MenuBar : public QMenuBar {
 public:
  MenuBar(QWidget* window, Session& session, const RunControls& controls);

  /// An entry of the View menu, which calls `turnTo`.
  void add(const PageInfo& page, const std::function<void()>& turnTo);
  void showPage(const Page& page);
  [[nodiscard]] QAction* helpAction() const { return help_; }

 private:
  /// Where a page's actions go.
  struct Place {
    QMenu* menu = nullptr;
    QAction* before = nullptr;
    QList<QAction*> actions{};
  };

  void addViewMenu(Session& session);
  void addHelpMenu();

  std::map<Page::Menu, Place> places_;
  QAction* openSeries_ = nullptr;
  QAction* openImage_ = nullptr;
  QAction* endOfPages_ = nullptr;
  QAction* help_ = nullptr;
  QString manualPage_;
};

}  // namespace clferry
