#pragma once

#include "core/trace/report.hpp"
#include "ui/charts/legend.hpp"

namespace clferry {

/// The bar that splits a program's wall time, above its legend. A baseline gets a second bar, on
/// the same scale. A part is labelled only with what fits inside it.
class SplitPicture {
 public:
  /// `baseline` may be null. Both must outlive the picture.
  SplitPicture(const trace::Report& report, const trace::Report* baseline,
               const QFontMetrics& metrics, int width);

  [[nodiscard]] int height() const { return legendTop() + legend_.height(); }
  void paint(QPainter& painter, const QPalette& palette) const;

 private:
  [[nodiscard]] int rowHeight() const { return metrics_.height() + 16; }
  [[nodiscard]] int legendTop() const { return rowHeight() * (baseline_ == nullptr ? 1 : 2); }
  void paintParts(QPainter& painter, const trace::Report& report, QRect bar) const;

  const trace::Report* report_;
  const trace::Report* baseline_;
  QFontMetrics metrics_;
  int width_;
  Legend legend_;
};

/// Each part's time and share, in words.
std::vector<Detail> partsOf(const trace::Report& report);

}  // namespace clferry
