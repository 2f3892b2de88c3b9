#include "ui/program/split_bar.hpp"

#include <QPainter>

#include "ui/widgets/labels.hpp"

namespace clferry {

SplitBar::SplitBar() {
  setObjectName("split");
  setAccessibleName("Where the time goes");
  setToolTip(asRichText(trace::splitRule()));
}

void SplitBar::showSplit(const trace::Report& report,
                         std::shared_ptr<const trace::Report> baseline) {
  report_.wall = report.wall;
  report_.split = report.split;
  report_.loop = report.loop;
  baseline_ = std::move(baseline);
  QStringList words;
  for (const auto& [part, time] : partsOf(report)) words.append(qtText(part) + ": " + qtText(time));
  setAccessibleDescription(words.join(". "));
  updateGeometry();
  update();
}

void SplitBar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  picture(width()).paint(painter, palette());
}

}  // namespace clferry
