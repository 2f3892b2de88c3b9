#include "ui/widgets/splitter.hpp"

#include <QSplitter>

namespace clferry {

QSplitter* splitOf(Qt::Orientation orientation, QWidget* first, QWidget* second,
                   double firstShare) {
  constexpr int whole = 10'000;  // More than any screen has, so Qt scales both parts down alike.
  auto* splitter = new QSplitter(orientation);
  splitter->setChildrenCollapsible(false);
  splitter->setHandleWidth(8);
  splitter->addWidget(first);
  splitter->addWidget(second);
  splitter->setSizes({qRound(whole * firstShare), qRound(whole * (1 - firstShare))});
  return splitter;
}

}  // namespace clferry
