#include "ui/kernel/heat_map_view.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>
#include <numbers>

#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {
namespace {

/// Their width, in heights of a line.
constexpr int linesOfPickers = 13;

/// Row and column 0 are those of the labels, and the cells start at 1.
QRectF cellIn(const QRectF& area, const user::HeatMap& map, std::size_t column, std::size_t row) {
  const QSizeF size(area.width() / static_cast<qreal>(map.across.values.size() + 1),
                    area.height() / static_cast<qreal>(map.down.values.size() + 1));
  return {area.topLeft() + QPointF(size.width() * static_cast<qreal>(column),
                                   size.height() * static_cast<qreal>(row)),
          size};
}

/// The fastest is darkest. The scale ends at twice its time, or at the slowest if that is slower.
float strengthOf(const user::Tuning& tuning, const user::HeatMap& map, const Result& result) {
  const auto slowness = [&](const Result& each) {
    if (!each.wall || !tuning.winner) return 0.0;
    return std::log(each.wall->timing.estimate.median /
                    tuning.at(*tuning.winner).wall.value().timing.estimate.median);
  };
  double most = std::numbers::ln2;
  for (const auto& row : map.cells) {
    for (const auto& cell : row) most = std::max(most, cell ? slowness(tuning.at(*cell)) : 0);
  }
  return static_cast<float>(1 - 0.94 * std::sqrt(std::clamp(slowness(result) / most, 0.0, 1.0)));
}

void paintMap(QPainter& painter, const QRectF& area, const user::Tuning& tuning,
              const user::HeatMap& map, const QPalette& palette) {
  const auto write = [&](const QRectF& place, const std::string& text, const QColor& ink) {
    painter.setPen(ink);
    if (painter.fontMetrics().height() <= place.height() + 4)
      painter.drawText(place, Qt::AlignCenter,
                       painter.fontMetrics().elidedText(qtText(text), Qt::ElideRight,
                                                        static_cast<int>(place.width())));
  };
  const QColor ink = palette.color(QPalette::Text);
  const auto label = [&](const QRectF& place, const user::HeatMap::Axis& axis, std::size_t index) {
    const auto widthOf = [&](const std::string& value) {
      return painter.fontMetrics().horizontalAdvance(qtText(axis.name + " = " + value));
    };
    const bool named = widthOf(std::ranges::max(axis.values, {}, widthOf)) < place.width();
    write(place, (named ? axis.name + " = " : "") + axis.values[index], ink);
  };
  for (std::size_t x = 0; x < map.across.values.size(); ++x)
    label(cellIn(area, map, x + 1, 0), map.across, x);
  for (std::size_t y = 0; y < map.cells.size(); ++y) {
    label(cellIn(area, map, 0, y + 1), map.down, y);
    for (std::size_t x = 0; x < map.cells[y].size(); ++x) {
      const auto index = map.cells[y][x];
      if (!index) continue;
      const Result& result = tuning.at(*index);
      const QRectF place = cellIn(area, map, x + 1, y + 1).adjusted(1, 1, -1, -1);
      const QColor ground = blend(caseColour(0), palette.color(QPalette::Base),
                                  result.wall ? strengthOf(tuning, map, result) : 0);
      painter.fillRect(place, ground);
      write(place, heatOf(tuning, *index),
            result.failed()               ? alarmText(palette)
            : ground.lightnessF() < 0.55F ? Qt::white
                                          : Qt::black);
      if (index != tuning.winner) continue;
      painter.setPen(QPen(ink, 2));
      painter.drawRect(place);
    }
  }
}

}  // namespace

HeatMapView::HeatMapView()
    : pickers_(new QWidget), across_(comboBox("across")), down_(comboBox("down")) {
  setObjectName("heatMap");
  setAccessibleName("Heat map");
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  auto* form = new QFormLayout;
  form->addRow("Across", across_);
  form->addRow("Down", down_);
  QLabel* meaning = hintLabel(
      "heatMeaning",
      "Gain over the baseline, at the best of any other parameters. Click a cell for its row.");
  pickers_->setLayout(padded(stacked({form, meaning, spareRoom()})));
  pickers_->setFixedWidth(linesOfPickers * fontMetrics().height());
  setLayout(sideBySide({spareRoom(), pickers_}));
  giveTips(*this, [this](QPoint at) {
    const auto index = caseAt(at);
    if (!index) return QString();
    const Result& result = tuning_->at(*index);
    return asRichText(result.label + ": " + medianCell(result).text + result.reason);
  });
  for (const QComboBox* box : {across_, down_})
    connect(box, &QComboBox::currentIndexChanged, this, &HeatMapView::choosePair);
  showTuning(nullptr);
}

void HeatMapView::showTuning(std::shared_ptr<const user::Tuning> tuning) {
  tuning_ = std::move(tuning);
  QStringList parameters;
  for (const std::string& each : tuning_ ? parametersOf(*tuning_) : std::vector<std::string>())
    parameters << qtText(each);
  if (across_->property("parameters") != parameters) {
    across_->setProperty("parameters", parameters);
    for (QComboBox* box : {across_, down_}) {
      const QSignalBlocker quiet(box);
      box->clear();
      box->addItems(parameters);
      box->setCurrentIndex(box == down_ ? 1 : 0);
    }
  }
  pickers_->setVisible(parameters.size() > 1);
  choosePair();
}

void HeatMapView::choosePair() {
  map_.reset();
  if (tuning_ && across_->count() > 1)
    map_ = heatMapOf(*tuning_, across_->currentText().toStdString(),
                     down_->currentText().toStdString());
  update();
}

QRectF HeatMapView::area() const { return QRectF(rect()).adjusted(0, 2, -pickers_->width(), -6); }

void HeatMapView::changeEvent(QEvent* event) {
  if (event->type() == QEvent::FontChange)
    pickers_->setFixedWidth(linesOfPickers * fontMetrics().height());
  QWidget::changeEvent(event);
}

void HeatMapView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  if (map_) return paintMap(painter, area(), *tuning_, *map_, palette());
  painter.setPen(mutedText(palette()));
  painter.drawText(
      rect(), Qt::AlignCenter,
      "A heat map needs two things that vary: defines, or the width and height of a group.");
}

QImage HeatMapView::picture() const {
  if (!map_) return {};
  QImage image(1280, 720, QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  QFont large = font();
  large.setPixelSize(26);
  painter.setFont(large);
  painter.drawText(30, 45,
                   qtText(tuning_->description().name + ": gain over the baseline, by " +
                          map_->across.name + " (across) and " + map_->down.name + " (down)"));
  large.setPixelSize(20);
  painter.setFont(large);
  painter.drawText(30, 80, qtText(describe(*tuning_->run)));
  paintMap(painter, {0, 90, 1250, 600}, *tuning_, *map_, lightPalette());
  return image;
}

std::optional<std::size_t> HeatMapView::caseAt(QPointF point) const {
  for (std::size_t y = 0; map_ && y < map_->cells.size(); ++y) {
    for (std::size_t x = 0; x < map_->cells[y].size(); ++x) {
      if (cellIn(area(), *map_, x + 1, y + 1).contains(point)) return map_->cells[y][x];
    }
  }
  return std::nullopt;
}

void HeatMapView::mousePressEvent(QMouseEvent* event) {
  if (const auto index = caseAt(event->position())) Q_EMIT caseChosen(*index);
}

}  // namespace clferry
