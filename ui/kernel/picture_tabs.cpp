#include "ui/kernel/picture_tabs.hpp"

#include <QStackedWidget>

#include "ui/widgets/layouts.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {

PictureTabs::PictureTabs(DrawingView& memory)
    : tabs_(new SnugTabBar), roofline_(new DrawingView("roofline", "Roofline")) {
  tabs_->setObjectName("pictureTabs");
  tabs_->setAccessibleName("Pictures of why");
  auto* views = new QStackedWidget;
  views->setFrameShape(QFrame::StyledPanel);
  for (DrawingView* view : {&memory, roofline_}) {
    views->addWidget(view);
    tabs_->addTab(view->accessibleName());
  }
  connect(tabs_, &QTabBar::currentChanged, views, &QStackedWidget::setCurrentIndex);
  setLayout(stacked({tabs_, {views, 1}}, 0));
}

void PictureTabs::turnToMemory() { tabs_->setCurrentIndex(0); }

}  // namespace clferry
