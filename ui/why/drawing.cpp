#include "ui/why/drawing.hpp"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>

#include "core/storage/printable.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr QSize exportedLayout(900, 480);

void paintWhole(QPainter& painter, QRectF area, const Drawing& drawing, const QPalette& palette) {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(area, palette.base());
  const qreal line = painter.fontMetrics().height();
  area.adjust(line / 2, line / 3, -line / 2, -line / 3);
  const QString words = qtText(printable(drawing.words));
  painter.setPen(mutedText(palette));
  if (!drawing.paint) return painter.drawText(area, Qt::AlignCenter | Qt::TextWordWrap, words);
  QRectF taken;
  painter.drawText(area, Qt::AlignBottom | Qt::TextWordWrap, words, &taken);
  const QFont plain = painter.font();
  QFont bold = plain;
  bold.setBold(true);
  painter.setFont(bold);
  painter.setPen(palette.color(QPalette::Text));
  painter.drawText(area, Qt::AlignTop,
                   painter.fontMetrics().elidedText(qtText(printable(drawing.title)),
                                                    Qt::ElideRight, qRound(area.width())));
  painter.setFont(plain);
  drawing.paint(painter, area.adjusted(0, line * 1.3, 0, -taken.height() - line / 3), palette);
}

void paintExported(QPaintDevice& device, const Drawing& drawing, qreal scale) {
  QPainter painter(&device);
  painter.scale(scale, scale);
  QFont font("sans-serif");  // A name that every reader of SVG knows.
  font.setPixelSize(15);
  painter.setFont(font);
  paintWhole(painter, QRectF({}, exportedLayout), drawing, lightPalette());
}

}  // namespace

DrawingView::DrawingView(const QString& objectName, const QString& title) {
  setObjectName(objectName);
  setAccessibleName(title);
  setMinimumSize(200, 150);
  scaleFont(*this, 0.92);
}

void DrawingView::showDrawing(Drawing drawing) {
  drawing_ = std::move(drawing);
  setAccessibleDescription(qtText(drawing_.title + ". " + drawing_.words));
  update();
}

void DrawingView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  paintWhole(painter, rect(), drawing_, palette());
}

QByteArray fileOf(const Drawing& drawing, FileKind kind) {
  QBuffer file;
  if (kind == FileKind::png) {
    QImage image(exportedLayout * 2, QImage::Format_RGB32);
    paintExported(image, drawing, 2);
    image.save(&file, "png");
    return file.data();
  }
  QSvgGenerator svg;
  svg.setOutputDevice(&file);
  svg.setResolution(96);
  svg.setSize(exportedLayout);
  svg.setViewBox(QRect({}, exportedLayout));
  svg.setTitle("A picture by clferry");
  svg.setDescription("Of why a kernel is slow");
  paintExported(svg, drawing, 1);
  return file.data();
}

report::Picture pictureOf(const Drawing& drawing) {
  if (!drawing.paint) return {};
  return {drawing.title + ". " + drawing.words,
          "data:image/svg+xml;base64," + fileOf(drawing, FileKind::svg).toBase64().toStdString()};
}

}  // namespace clferry
