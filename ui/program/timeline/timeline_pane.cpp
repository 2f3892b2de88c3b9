#include "ui/program/timeline/timeline_pane.hpp"

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

QWidget* paneAround(TimelineView* view) {
  QLabel* title = plainLabel("timelineTitle", "Timeline");
  scaleFont(*title, 1, QFont::DemiBold);
  QLabel* line = hintLabel("chosenCall");
  line->setWordWrap(false);
  line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  QObject::connect(view, &TimelineView::changed, line, [view, line] {
    const QString chosen = qtText(view->chosenText());
    line->setText(chosen.isEmpty() ? "Scroll to zoom, drag to move, and click a call." : chosen);
  });

  QBoxLayout* top = sideBySide({title, {line, 1}}, 6);
  const auto addButton = [&](const QString& text, const QString& key,
                             const std::function<void()>& act) {
    QToolButton* button = toolButton({}, text, text + " (" + key + ")", act);
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::NoFocus);
    top->addWidget(button);
  };
  addButton("Zoom In", "+", [view] { view->zoom(2); });
  addButton("Zoom Out", "−", [view] { view->zoom(0.5); });
  addButton("Show the Whole", "Home", [view] { view->showWholeRun(); });

  return paneOf(stacked({top, {view, 1}}, 2));
}

}  // namespace clferry
