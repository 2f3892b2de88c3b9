#include "ui/widgets/appearance.hpp"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>
#include <QWidget>
#include <cmath>
#include <vector>

#include "core/report/colours.hpp"

namespace clferry {
namespace {

/// Okabe and Ito's colours, with grey in place of their black so that it shows on dark ground.
constexpr auto caseColours = report::colours;

QPalette paletteOf(const QColor& window, const QColor& base, const QColor& button,
                   const QColor& text) {
  QPalette palette(button, window);
  palette.setColor(QPalette::Base, base);
  palette.setColor(QPalette::AlternateBase, blend(text, base, 0.05F));
  palette.setColor(QPalette::Highlight, QColor(0x1f6fb5));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::PlaceholderText, blend(text, base, 0.68F));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, blend(text, window, 0.45F));
  }
  palette.setColor(QPalette::Disabled, QPalette::Base, window);
  palette.setColor(QPalette::Disabled, QPalette::Light, window);
  return palette;
}

bool isDark(const QPalette& palette) { return palette.color(QPalette::Base).lightness() < 128; }

/// Qt outlines a tick box or a text field in a darker shade of the window, which cannot be seen on
/// dark ground. It also lets a table's headings touch.
class ClearerStyle final : public QProxyStyle {
 public:
  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (isDark(option->palette)) {
      const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
      if (button != nullptr &&
          (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton))
        return drawOutlined(element, *button, 1, painter, widget);
      const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
      if (frame != nullptr && (element == PE_FrameLineEdit || element == PE_Frame))
        return drawOutlined(element, *frame, 0.42F, painter, widget);
    }
    QProxyStyle::drawPrimitive(element, option, painter, widget);
  }

  [[nodiscard]] int pixelMetric(PixelMetric metric, const QStyleOption* option,
                                const QWidget* widget) const override {
    return metric == PM_HeaderMargin ? 5 : QProxyStyle::pixelMetric(metric, option, widget);
  }

 private:
  /// `strength` is the outline's share of the text's colour.
  void drawOutlined(PrimitiveElement element, auto option, float strength, QPainter* painter,
                    const QWidget* widget) const {
    QPalette& palette = option.palette;
    palette.setColor(QPalette::Window,
                     blend(palette.color(QPalette::Text), palette.color(QPalette::Base), strength));
    QProxyStyle::drawPrimitive(element, &option, painter, widget);
  }
};

}  // namespace

QPalette lightPalette() {
  return paletteOf(QColor(0xf3f4f6), Qt::white, QColor(0xf3f4f6), QColor(0x1b1f24));
}

QPalette darkPalette() {
  return paletteOf(QColor(0x33373d), QColor(0x1e2125), QColor(0x434850), QColor(0xe6e8eb));
}

Appearance savedAppearance() {
  const auto saved = QSettings().value("appearance").toString().toStdString();
  return fromName<Appearance>(saved).value_or(Appearance::system);
}

void setAppearance(Appearance appearance) {
  QSettings().setValue("appearance", QString::fromUtf8(QByteArrayView(name(appearance))));
  if (dynamic_cast<ClearerStyle*>(QApplication::style()) == nullptr)
    QApplication::setStyle(new ClearerStyle);
  // An empty palette gives the choice back to the desktop.
  const std::array palettes{QPalette(), lightPalette(), darkPalette()};
  QApplication::setPalette(palettes.at(static_cast<std::size_t>(appearance)));
}

QColor caseColour(std::size_t number) {
  if (number < caseColours.size()) return caseColours.at(number);
  // Further hues go round by the golden angle, which never comes back to one.
  const auto further = static_cast<float>(number - caseColours.size());
  return QColor::fromHslF(std::fmod(0.75F + further * 0.381966F, 1.F), 0.5F,
                          number % 2 == 0 ? 0.42F : 0.62F);
}

Qt::PenStyle caseLine(std::size_t number) {
  constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
  return styles.at(number / caseColours.size() % styles.size());
}

QColor blend(const QColor& colour, const QColor& ground, float share) {
  return QColor::fromRgbF(std::lerp(ground.redF(), colour.redF(), share),
                          std::lerp(ground.greenF(), colour.greenF(), share),
                          std::lerp(ground.blueF(), colour.blueF(), share));
}

QColor mutedText(const QPalette& palette) {
  return blend(palette.color(QPalette::Text), palette.color(QPalette::Base), 0.68F);
}

QColor accentText(const QPalette& palette) {
  return isDark(palette) ? QColor(0x7dbfff) : QColor(0x0b57a4);
}

QColor gainText(const QPalette& palette) {
  return isDark(palette) ? QColor(0x5fd3ae) : QColor(0x006b4e);
}

QColor alarmText(const QPalette& palette) {
  return isDark(palette) ? QColor(0xff9d7a) : QColor(0xb3300c);
}

void paintWarningGround(QWidget& widget) {
  const QColor amber(0xe69f00);
  QPainter painter(&widget);
  painter.fillRect(widget.rect(), blend(amber, widget.palette().color(QPalette::Base), 0.2F));
  painter.fillRect(0, 0, 4, widget.height(), amber);
}

void scaleFont(QWidget& widget, double factor, QFont::Weight weight) {
  QFont font = widget.font();
  font.setPointSizeF(font.pointSizeF() * factor);
  font.setWeight(weight);
  widget.setFont(font);
}

// Widgets with a font of their own do not follow their parent's.
void scaleText(QWidget& parent, double factor) {
  std::vector<std::pair<QWidget*, QFont>> fonts{{&parent, parent.font()}};
  for (QWidget* child : parent.findChildren<QWidget*>()) {
    if (child->testAttribute(Qt::WA_SetFont)) fonts.emplace_back(child, child->font());
  }
  for (auto& [widget, font] : fonts) {
    font.setPointSizeF(font.pointSizeF() * factor);
    widget->setFont(font);
  }
}

}  // namespace clferry
