#include "ui/program/timeline/timeline_pane.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

QWidget* paneAround(TimelineView* view) {
  QLabel* title = plainLabel("timelineTitle");
  title->setText("Timeline");
  scaleFont(*title, 1, QFont::DemiBold);
  QLabel* line = hintLabel("chosenCall");
  line->setWordWrap(false);
  line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QObject::connect(view, &TimelineView::changed, line, [view, line] {
    const QString chosen = qtText(view->chosenText());
    line->setText(chosen.isEmpty() ? "Scroll to zoom, drag to move, and click a call." : chosen);
  });

  auto* top = new QHBoxLayout;
  top->setSpacing(6);
  top->addWidget(title);
  top->addWidget(line, 1);
  const auto addButton = [&](const QString& text, const QString& key,
                             const std::function<void()>& act) {
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(text + " (" + key + ")");
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    QObject::connect(button, &QToolButton::clicked, view, act);
    top->addWidget(button);
  };
  addButton("Zoom in", "+", [view] { view->zoom(2); });
  addButton("Zoom out", "−", [view] { view->zoom(0.5); });
  addButton("Whole run", "Home", [view] { view->showWholeRun(); });

  auto* pane = new QWidget;
  auto* layout = new QVBoxLayout(pane);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addLayout(top);
  layout->addWidget(view, 1);
  return pane;
}

}  // namespace clferry
