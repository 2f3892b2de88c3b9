#include "ui/lessons/steps.hpp"

#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QTextBrowser>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// A column that is never so wide that a line is hard to follow.
class ReadingColumn final : public QWidget {
 public:
  ReadingColumn() { fitFont(); }

 protected:
  void changeEvent(QEvent* event) override {
    if (event->type() == QEvent::FontChange) fitFont();
  }

 private:
  void fitFont() { setMaximumWidth(58 * fontMetrics().height()); }
};

}  // namespace

ReadingStep::ReadingStep() : column(new QVBoxLayout) {
  auto* text = new ReadingColumn;
  text->setLayout(column);
  auto* content = new QWidget;
  auto* margins = new QHBoxLayout(content);
  margins->addStretch(1);
  margins->addWidget(text, 7);
  margins->addStretch(1);
  column->setSpacing(12);
  column->setContentsMargins(0, 0, 0, 10);
  auto* area = new QScrollArea;
  area->setBackgroundRole(QPalette::Base);
  area->setAccessibleName("Step");
  area->setWidgetResizable(true);
  area->setWidget(content);
  widget = area;
}

QLabel* headingLabel(const QString& objectName, const QString& text) {
  QLabel* label = plainLabel(objectName);
  scaleFont(*label, 1.5, QFont::Bold);
  label->setText(text);
  label->setContentsMargins(0, 10, 0, 0);
  return label;
}

QPushButton* stepButton(const QString& objectName, const QString& text) {
  auto* button = new QPushButton(text);
  button->setObjectName(objectName);
  button->setAutoDefault(true);
  return button;
}

void showMarkup(QTextBrowser& browser, const std::string& markup) {
  const QPalette palette = browser.palette();
  browser.document()->setDefaultStyleSheet(
      QString(
          "td, th { padding: 2px 8px 2px 0; } th { text-align: left; } "
          ".figure, .short, .good, .bad { white-space: nowrap; } .figure { text-align: right; } "
          ".quiet { color: %1; } .good { color: %2; } .bad { color: %3; }")
          .arg(mutedText(palette).name(), gainText(palette).name(), alarmText(palette).name()));
  browser.setHtml(qtText(markup));
}

}  // namespace clferry
