#include "ui/lessons/steps.hpp"

#include <QScrollArea>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"

namespace clferry {

QWidget* readingStep(std::initializer_list<Placed> parts) {
  QBoxLayout* column = stacked(parts, 12);
  QWidget* text = paneOf(column);
  // The column is never so wide that a line is hard to follow.
  const auto fit = [text] { text->setMaximumWidth(58 * text->fontMetrics().height()); };
  whenever(*text, QEvent::FontChange, fit);
  fit();
  column->setContentsMargins(0, 0, 0, 10);
  auto* area = new QScrollArea;
  area->setBackgroundRole(QPalette::Base);
  area->setAccessibleName("Step");
  area->setWidgetResizable(true);
  area->setWidget(paneOf(padded(sideBySide({spareRoom(1), {text, 7}, spareRoom(1)}))));
  return area;
}

QLabel* headingLabel(const QString& objectName, const QString& text) {
  QLabel* label = plainLabel(objectName, text);
  scaleFont(*label, 1.5, QFont::Bold);
  label->setContentsMargins(0, 10, 0, 0);
  return label;
}

}  // namespace clferry
