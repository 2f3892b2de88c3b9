#include "ui/window/tool_bar.hpp"

#include <QLabel>

#include "ui/widgets/labels.hpp"
#include "ui/widgets/symbols.hpp"
#include "ui/window/run_controls.hpp"

namespace clferry {

ToolBar::ToolBar(Session& session, const RunControls& controls, QAction* help) {
  setObjectName("tools");
  setAccessibleName("Tools");
  setMovable(false);
  setIconSize({18, 18});
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  toggleViewAction()->setVisible(false);
  addAction(asTool(controls.runAction(), Symbol::run, {}));
  addAction(asTool(controls.stopAction(), Symbol::stop, {}));
  addSeparator();
  // While the settings are hidden for presenting, it says how far measuring has come.
  auto* gap = new QLabel;
  gap->setTextFormat(Qt::PlainText);
  gap->setAlignment(Qt::AlignCenter);
  connect(&session, &Session::progressed, gap, [gap, &session](const JobProgress& progress) {
    gap->setText(session.presentAction().isChecked() ? qtText(progress.text) : "");
  });
  connect(&session, &Session::runningChanged, gap, &QLabel::clear);
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  endOfPages_ = addWidget(gap);
  addAction(asTool(&session.presentAction(), Symbol::present, {}));
  addAction(asTool(help, Symbol::help, "Help"));
}

void ToolBar::showPage(const Page& page) {
  for (QAction* action : std::exchange(ofPage_, {})) removeAction(action);
  for (const Page::Menu menu : {Page::Menu::file, Page::Menu::run, Page::Menu::view}) {
    std::ranges::copy_if(page.menu(menu).actions(), std::back_inserter(ofPage_),
                         [](const QAction* action) { return !action->icon().isNull(); });
  }
  insertActions(endOfPages_, ofPage_);
}

}  // namespace clferry
