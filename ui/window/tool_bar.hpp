#pragma once

#include <QToolBar>

#include "ui/session/page.hpp"

namespace clferry {

class RunControls;

/// The main actions of the page on show, with its exports under one button; then Present and Help.
class ToolBar : public QToolBar {
 public:
  ToolBar(Session& session, const RunControls& controls, QAction* help);

  /// Run and Stop come first while the window hides its run button from an audience.
  void showPage(const Page& page);

 private:
  QList<QAction*> running_;
  QMenu* exports_ = new QMenu(this);
  QAction* rule_ = new QAction(this);
  QAction* endOfPages_ = nullptr;
  QList<QAction*> ofPage_;
};

}  // namespace clferry
