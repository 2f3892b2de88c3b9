#include "ui/window/tool_bar.hpp"

#include <QLabel>
#include <QToolButton>

#include "ui/widgets/labels.hpp"
#include "ui/widgets/symbols.hpp"
#include "ui/window/run_controls.hpp"

namespace clferry {

ToolBar::ToolBar(Session& session, const RunControls& controls, QAction* help)
    : running_{asTool(controls.runAction(), Symbol::run, {}),
               asTool(controls.stopAction(), Symbol::stop, {})} {
  setObjectName("tools");
  setAccessibleName("Tools");
  setMovable(false);
  setIconSize({18, 18});
  setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  toggleViewAction()->setVisible(false);
  asTool(exports_->menuAction(), Symbol::report, "Export");
  rule_->setSeparator(true);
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
  if (page.session().presentAction().isChecked() && !page.info().presentsSettings)
    ofPage_ = running_;
  exports_->clear();
  for (const Page::Menu menu : {Page::Menu::file, Page::Menu::run, Page::Menu::view}) {
    for (QAction* action : page.menu(menu).actions()) {
      if (action->text().remove('&').startsWith("Export")) exports_->addAction(action);
      if (!action->icon().isNull()) ofPage_.append(action);
    }
    if (menu == Page::Menu::file && !exports_->isEmpty())
      ofPage_ << exports_->menuAction() << rule_;
  }
  insertActions(endOfPages_, ofPage_);
  for (QToolButton* button : findChildren<QToolButton*>())
    button->setPopupMode(QToolButton::InstantPopup);
}

}  // namespace clferry
