#include "ui/benchmarks/results/results_delegate.hpp"

#include "ui/benchmarks/results/results_model.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

QColor inkOf(const QModelIndex& index, const QPalette& palette) {
  if (const QVariant verdict = index.data(ResultsModel::verdictRole); verdict.isValid()) {
    const std::array inks{palette.color(QPalette::Text), gainText(palette), alarmText(palette),
                          mutedText(palette)};
    return inks.at(verdict.toUInt());
  }
  if (static_cast<Column>(index.column()) != Column::note) return palette.color(QPalette::Text);
  return index.data(ResultsModel::failedRole).toBool() ? alarmText(palette) : mutedText(palette);
}

}  // namespace

CellDelegate::Look ResultsDelegate::lookOf(const QModelIndex& index,
                                           const QPalette& palette) const {
  Look look{.ink = inkOf(index, palette), .heading = !index.data(ResultsModel::caseRole).isValid()};
  if (const QVariant length = index.data(ResultsModel::barRole); length.isValid()) {
    const bool time = static_cast<Column>(index.column()) == Column::median;
    look.bar = CellBar{length.toDouble(), index.data(ResultsModel::colourRole).value<QColor>(),
                       time ? "0.000 ms" : "100%"};
  }
  return look;
}

}  // namespace clferry
