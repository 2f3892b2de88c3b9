#pragma once

#include "ui/widgets/cell_delegate.hpp"

namespace clferry {

/// Paints a ResultsModel's cells: group titles, and figures beside their bars.
class ResultsDelegate final : public CellDelegate {
 public:
  using CellDelegate::CellDelegate;

 protected:
  [[nodiscard]] Look lookOf(const QModelIndex& index, const QPalette& palette) const override;
};

}  // namespace clferry
