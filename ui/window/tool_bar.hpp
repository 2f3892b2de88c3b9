#pragma once

#include <QToolBar>

#include "ui/session/page.hpp"

namespace clferry {

class RunControls;

/// Run and Stop, the main actions of the page on show, Present and Help.
class ToolBar : public QToolBar {
 public:
  ToolBar(Session& session, const RunControls& controls, QAction* help);

  void showPage(const Page& page);

 private:
  QAction* endOfPages_ = nullptr;
  QList<QAction*> ofPage_;
};

}  // namespace clferry
