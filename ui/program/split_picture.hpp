#pragma once

#include "core/trace/report.hpp"
#include "ui/charts/legend.hpp"

namespace clferry {

/// The bars that split a program's time, above their legend. A loop's iteration comes before the
/// whole run. With a baseline, the two bars are the same period before and after, on one scale. A
/// part is labelled only with what fits inside it.
class SplitPicture {
 public:
  struct Row {
    std::string title;
    Millis whole;
    std::map<trace::Part, Millis> split;
  };

  /// `baseline` may be null.
  SplitPicture(const trace::Report& report, const trace::Report* baseline,
               const QFontMetrics& metrics, int width);

  [[nodiscard]] int height() const { return legendTop() + legend_.height(); }
  void paint(QPainter& painter, const QPalette& palette) const;

 private:
  [[nodiscard]] int rowHeight() const { return metrics_.height() + 16; }
  [[nodiscard]] int legendTop() const { return rowHeight() * static_cast<int>(rows_.size()); }
  void paintParts(QPainter& painter, const Row& row, QRect bar) const;

  std::vector<Row> rows_;
  bool oneScale_;
  QFontMetrics metrics_;
  int width_;
  Legend legend_;
};

/// Each part's time and share of the whole run, in words.
std::vector<Detail> partsOf(const trace::Report& report);

}  // namespace clferry
