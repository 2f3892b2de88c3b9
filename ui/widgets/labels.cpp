#include "ui/widgets/labels.hpp"

#include <QLabel>
#include <QPainter>

#include "core/report/document.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

/// Works out its colour as it paints, so that it follows any palette.
class HintLabel final : public QLabel {
 public:
  /// Qt's own guess at a width would make a form leave room for a line that is not needed.
  [[nodiscard]] QSize sizeHint() const override {
    return {QLabel::sizeHint().width(), minimumSizeHint().height()};
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setPen(mutedText(palette()));
    painter.drawText(contentsRect(),
                     static_cast<int>(alignment()) | (wordWrap() ? Qt::TextWordWrap : 0), text());
  }
};

QLabel* madePlain(QLabel* label, const QString& objectName, const QString& text) {
  label->setObjectName(objectName);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setText(text);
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

QString asUnwrappedText(std::span<const Detail> details) {
  return "<html><style>td { white-space: nowrap; }</style>" + asRichText(details);
}

QString asTitle(std::string_view word) {
  const QString text = qtText(word);
  return text.left(1).toUpper() + text.mid(1);
}

QString joinedText(std::span<const std::string> parts, QChar between) {
  QStringList texts;
  for (const std::string& part : parts) texts.append(qtText(part));
  return texts.join(between);
}

QString asSentence(std::string_view message) {
  return qtText(report::sentenceOf(std::string(message)));
}

QLabel* plainLabel(const QString& objectName, const QString& text) {
  return madePlain(new QLabel, objectName, text);
}

QLabel* hintLabel(const QString& objectName, const QString& text) {
  QLabel* label = madePlain(new HintLabel, objectName, text);
  scaleFont(*label, 0.92);
  return label;
}

QString readablePart(const QString& text, const QFontMetricsF& metrics, Qt::TextElideMode mode,
                     qreal width) {
  constexpr qsizetype fewestLetters = 20;
  const QString part = metrics.elidedText(text, mode, width);
  return part == text || part.size() >= fewestLetters ? part : QString();
}

}  // namespace clferry
