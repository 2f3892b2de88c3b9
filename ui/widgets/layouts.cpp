#include "ui/widgets/layouts.hpp"

namespace clferry {
namespace {

QBoxLayout* filled(QBoxLayout* box, std::initializer_list<Placed> parts, int spacing) {
  box->setContentsMargins(0, 0, 0, 0);
  box->setSpacing(spacing);
  for (const auto& [widget, layout, stretch] : parts) {
    if (widget != nullptr) box->addWidget(widget, stretch);
    if (layout != nullptr) box->addLayout(layout, stretch);
    if (widget == nullptr && layout == nullptr) box->addStretch(stretch);
  }
  return box;
}

}  // namespace

QBoxLayout* stacked(std::initializer_list<Placed> parts, int spacing) {
  return filled(new QVBoxLayout, parts, spacing);
}

QBoxLayout* sideBySide(std::initializer_list<Placed> parts, int spacing) {
  return filled(new QHBoxLayout, parts, spacing);
}

QBoxLayout* padded(QBoxLayout* layout) {
  layout->unsetContentsMargins();
  return layout;
}

QWidget* paneOf(QLayout* layout) {
  auto* pane = new QWidget;
  pane->setLayout(layout);
  return pane;
}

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
