#include "ui/labels.hpp"

#include <QLabel>
#include <QPainter>

#include "ui/appearance.hpp"

namespace clferry {
namespace {

/// Works out its colour as it paints, so that it follows any palette.
class HintLabel final : public QLabel {
 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setPen(mutedText(palette()));
    painter.drawText(contentsRect(),
                     static_cast<int>(alignment()) | (wordWrap() ? Qt::TextWordWrap : 0), text());
  }
};

QLabel* madePlain(QLabel* label, const QString& objectName) {
  label->setObjectName(objectName);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  return label;
}

}  // namespace

QString asRichText(std::string_view text) {
  return "<span>" + qtText(text).toHtmlEscaped() + "</span>";
}

QString asRichText(std::span<const Detail> details) {
  QString table = "<table cellpadding=3>";
  for (const auto& [name, value] : details) {
    table += QString("<tr><td style='white-space:nowrap'><b>%1</b></td><td>%2</td></tr>")
                 .arg(asRichText(name), asRichText(value));
  }
  return table + "</table>";
}

QString asSentence(std::string_view message) {
  const QString text = qtText(message);
  if (text.isEmpty()) return {};
  return text.left(1).toUpper() + text.mid(1) + (text.endsWith('.') ? "" : ".");
}

QLabel* plainLabel(const QString& objectName) { return madePlain(new QLabel, objectName); }

QLabel* hintLabel(const QString& objectName) {
  QLabel* label = madePlain(new HintLabel, objectName);
  QFont font = label->font();
  font.setPointSizeF(font.pointSizeF() * 0.92);
  label->setFont(font);
  return label;
}

}  // namespace clferry
