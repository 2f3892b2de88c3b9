#include "ui/widgets/symbols.hpp"

#include <QAction>
#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "core/base/names.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

class OutlineIcon final : public QIconEngine {
 public:
  explicit OutlineIcon(QString outline) : outline_(std::move(outline)) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const auto group = mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active;
    paintOutline(*painter, rect, outline_, QApplication::palette().color(group, QPalette::Text));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new OutlineIcon(outline_); }

 private:
  QString outline_;
};

}  // namespace

void paintOutline(QPainter& painter, const QRectF& place, const QString& outline,
                  const QColor& ink) {
  QSvgRenderer(QString("<svg viewBox='0 0 24 24'><path d='%1' stroke='%2' stroke-width='2' "
                       "fill='none' stroke-linecap='round' stroke-linejoin='round'/></svg>")
                   .arg(outline, ink.name())
                   .toUtf8())
      .render(&painter, place);
}

QIcon iconOf(Symbol symbol) {
  constexpr auto outlines =
      names("M7 4l13 8l-13 8z", "M6 6h12v12H6z", "M3 19V5h6l2 3h10v11z",
            "M4 8h15M15 4l4 4l-4 4M20 16H5M9 12l-4 4l4 4", "M12 3v12M7 10l5 5l5 -5M4 20h16",
            "M4 3v17h17M9 16v-5M14 16V6M19 16V9", "M3 4h18v16H3zM3 10h18M3 15h18M10 4v16",
            "M5 3h10l4 4v14H5zM9 11h6M9 16h6", "M2 4h20M4 4v12h16V4M12 16v2M8 22l4 -4l4 4",
            "M12 2a10 10 0 1 0 .01 0M9 9.5a3 3 0 1 1 4.5 2.5q-1.5 .8 -1.5 2M12 17.5v.1");
  return QIcon(new OutlineIcon(qtText(outlines.at(static_cast<std::size_t>(symbol)))));
}

QAction* asTool(QAction* action, Symbol symbol, const QString& name) {
  action->setIcon(iconOf(symbol));
  action->setIconText(name);
  action->setIconVisibleInMenu(false);
  return action;
}

}  // namespace clferry
