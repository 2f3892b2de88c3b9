#include "ui/widgets/tabs.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QStackedWidget>

#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

Tabs::Tabs(const QString& objectName, const QString& title)
    : top_(new QHBoxLayout), tabs_(new SnugTabBar), views_(new QStackedWidget) {
  tabs_->setObjectName(objectName);
  tabs_->setAccessibleName(title);
  views_->setFrameShape(QFrame::StyledPanel);
  connect(tabs_, &QTabBar::currentChanged, views_, &QStackedWidget::setCurrentIndex);
  top_->setSpacing(4);
  top_->addWidget(tabs_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(top_);
  layout->addWidget(views_, 1);
}

void Tabs::addView(QWidget* view) {
  if (auto* framed = qobject_cast<QFrame*>(view)) framed->setFrameShape(QFrame::NoFrame);
  views_->addWidget(view);
  const int index = tabs_->addTab(view->accessibleName());
  addAction(view->accessibleName(), QKeySequence(QString("Ctrl+%1").arg(index + 1)), this,
            [this, view] {
              turnTo(view);
              view->setFocus(Qt::ShortcutFocusReason);
            });
}

void Tabs::addBesideTabs(QWidget* button) { top_->addWidget(button); }

void Tabs::turnTo(QWidget* view) { tabs_->setCurrentIndex(views_->indexOf(view)); }

void Tabs::offer(QWidget* view, bool offered) {
  const int index = views_->indexOf(view);
  if (!offered && tabs_->currentIndex() == index) tabs_->setCurrentIndex(0);
  if (offered != tabs_->isTabVisible(index)) tabs_->setTabVisible(index, offered);
  actions().at(index)->setEnabled(offered);
}

}  // namespace clferry
