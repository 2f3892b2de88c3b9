#include "ui/widgets/headline.hpp"

#include <QPainter>

#include "ui/widgets/appearance.hpp"

namespace clferry {

Headline::Headline(const QString& objectName) {
  setObjectName(objectName);
  setTextFormat(Qt::PlainText);
  setWordWrap(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  scaleFont(*this, 1.25);
}

void Headline::say(const QString& answer) {
  answer_ = answer;
  setOutOfDate(false);
}

void Headline::setOutOfDate(bool outOfDate) {
  outOfDate_ = outOfDate;
  setIndent(outOfDate ? 12 : 0);
  setText(outOfDate ? "Out of date: press Run again. " + answer_ : answer_);
}

void Headline::paintEvent(QPaintEvent* event) {
  if (outOfDate_) paintWarningGround(*this);
  QLabel::paintEvent(event);
}

}  // namespace clferry
