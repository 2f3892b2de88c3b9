#include "tests/ui/layout_faults.hpp"

#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPaintEngine>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTabBar>
#include <QTextBrowser>

#include "ui/charts/chart_view.hpp"
#include "ui/charts/diagram_view.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry::test {
namespace {

struct DrawnText {
  QString words;
  QRectF ink;
};

/// Paints nothing, and notes the text.
class TextRecorder final : public QPaintDevice, public QPaintEngine {
 public:
  explicit TextRecorder(QWidget& widget) : QPaintEngine(AllFeatures) {
    widget.render(this, {}, {}, {});
  }

  [[nodiscard]] QPaintEngine* paintEngine() const override { return self_; }
  [[nodiscard]] Type type() const override { return User; }
  bool begin(QPaintDevice*) override { return true; }
  bool end() override { return true; }
  void updateState(const QPaintEngineState&) override {}
  void drawPath(const QPainterPath&) override {}
  void drawPolygon(const QPointF*, int, PolygonDrawMode) override {}
  void drawPolygon(const QPoint*, int, PolygonDrawMode) override {}
  void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
  void drawImage(const QRectF&, const QImage&, const QRectF&, Qt::ImageConversionFlags) override {}

  void drawTextItem(const QPointF& at, const QTextItem& item) override {
    if (item.text().trimmed().isEmpty()) return;
    const QRectF ink = QFontMetricsF(item.font()).tightBoundingRect(item.text());
    texts.append({item.text(), state->transform().mapRect(ink.translated(at))});
  }

  QList<DrawnText> texts;

 protected:
  [[nodiscard]] int metric(PaintDeviceMetric which) const override {
    switch (which) {
      case PdmDevicePixelRatio: return 1;
      case PdmDevicePixelRatioScaled: return qRound(devicePixelRatioFScale());
      case PdmWidth:
      case PdmHeight: return QWIDGETSIZE_MAX;
      default: return model_.logicalDpiX();
    }
  }

 private:
  QPaintEngine* self_ = this;
  QImage model_{1, 1, QImage::Format_RGB32};
};

/// The part of a widget that its parents leave in sight, and the part that scrolling would reach.
struct Sight {
  QRectF now;
  QRectF reached;
};

Sight sightOf(const QWidget& widget) {
  constexpr qreal far = 1e6;
  const auto placeOf = [](const QWidget& each) {
    return QRectF(each.mapTo(each.window(), QPoint()), each.size());
  };
  Sight sight{placeOf(*widget.window()), {-far, -far, 2 * far, 2 * far}};
  qreal across = 0;
  qreal down = 0;
  for (const QWidget* each = &widget; each != nullptr; each = each->parentWidget()) {
    const auto* area = qobject_cast<const QAbstractScrollArea*>(each->parentWidget());
    if (area != nullptr && area->viewport() == each) {
      if (area->verticalScrollBar()->maximum() > 0) down = far;
      // Only code may need scrolling sideways.
      if (qobject_cast<const QPlainTextEdit*>(area) != nullptr) across = far;
    }
    sight.now &= placeOf(*each);
    sight.reached &= placeOf(*each).adjusted(-1 - across, -1 - down, 1 + across, 1 + down);
  }
  return sight;
}

template <class... Kinds>
bool isOrShows(const QWidget& widget) {
  return (... || (dynamic_cast<const Kinds*>(&widget) != nullptr ||
                  dynamic_cast<const Kinds*>(widget.parentWidget()) != nullptr));
}

QStringList hiddenIn(const QWidget& widget, const QList<DrawnText>& texts) {
  QStringList faults;
  const auto* label = qobject_cast<const QLabel*>(&widget);
  if (label != nullptr && label->wordWrap() && !label->text().isEmpty() &&
      label->heightForWidth(label->width()) > label->height())
    faults << "has lost a line: " + label->text();
  const auto* header = qobject_cast<const QHeaderView*>(&widget);
  if (header != nullptr && header->length() > header->width()) faults << "hides a column";
  const auto* document = qobject_cast<const QTextBrowser*>(&widget);
  if (document != nullptr && document->horizontalScrollBar()->maximum() > 0)
    faults << "has to be scrolled sideways";

  const auto* chart = dynamic_cast<const ChartView*>(widget.parentWidget());
  if (chart == nullptr || chart->viewport() != &widget) return faults;
  if (chart->scrolls()) faults << "has to be scrolled";
  QString all;
  for (const DrawnText& each : texts) all += each.words;
  const auto* bars = std::get_if<Bars>(&chart->chartData().content);
  for (const Bar& bar : bars == nullptr ? Bars() : *bars) {
    if (!all.remove(' ').contains(qtText(bar.text).remove(' ')))
      faults << "hides the bar " + qtText(bar.subject.label);
  }
  return faults;
}

QStringList overlapsAmong(QList<DrawnText> texts) {
  QStringList faults;
  std::ranges::sort(texts, {}, [](const DrawnText& each) { return each.ink.top(); });
  for (auto one = texts.begin(); one != texts.end(); ++one) {
    for (auto other = one + 1; other != texts.end() && other->ink.top() < one->ink.bottom();
         ++other) {
      const QRectF shared = one->ink & other->ink;
      // A style may draw a text twice, to etch it.
      if (shared.width() > 2 && shared.height() > 2 && one->words != other->words)
        faults << QString("'%1' lies over '%2'").arg(one->words, other->words);
    }
  }
  return faults;
}

}  // namespace

QStringList layoutFaultsIn(QWidget& window) {
  QStringList faults;
  QList<DrawnText> inSight;
  for (QWidget* widget : window.findChildren<QWidget*>()) {
    // What is typed or picked may be longer than its field.
    if (!widget->isVisible() || widget->window() != &window ||
        isOrShows<QLineEdit, QComboBox>(*widget))
      continue;
    const QList<DrawnText> texts = TextRecorder(*widget).texts;
    QStringList own = hiddenIn(*widget, texts);
    const Sight sight = sightOf(*widget);
    for (auto [words, ink] : texts) {
      ink.translate(widget->mapTo(&window, QPoint()));
      if (!sight.reached.contains(ink) ||
          (words.contains("…") && isOrShows<QHeaderView, QTabBar, ChartView, DiagramView>(*widget)))
        own << "cuts '" + words + "'";
      if (ink.intersects(sight.now)) inSight.append({words, ink & sight.now});
    }
    const QString name = widget->parentWidget()->objectName() + "/" + widget->objectName();
    for (const QString& fault : own) faults << name + " " + fault;
  }
  return faults + overlapsAmong(inSight);
}

}  // namespace clferry::test
