#include "ui/widgets/window_frame.hpp"

#include <QGuiApplication>
#include <QIcon>
#include <QScreen>
#include <QSplitter>

#include "ui/appearance.hpp"
#include "ui/widgets/focus_ring.hpp"

namespace clferry {

void setUpWindow(QWidget& window, const QString& title) {
  window.setWindowTitle(title);
  QGuiApplication::setWindowIcon(QIcon(":/icon.png"));
  QGuiApplication::setDesktopFileName("clferry");
  setAppearance(savedAppearance());
  ringTheFocusIn(window);
  window.addAction("Close", QKeySequence("Ctrl+W"), &window, &QWidget::close);
  window.resize(1280, 720);
  if (window.screen()->availableSize().height() < 768) window.setWindowState(Qt::WindowMaximized);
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
