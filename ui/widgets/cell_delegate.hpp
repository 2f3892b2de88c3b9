#pragma once

#include <QStyledItemDelegate>
#include <optional>

namespace clferry {

/// Paints the cells of a table whose figures have bars beside them. The chosen row is tinted, since
/// the usual solid selection would hide the bars.
class CellDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override;

 protected:
  struct CellBar {
    double length = 0;  ///< From 0 to 1.
    QColor colour;      ///< Grey, if it is not valid.
    QString widestFigure;
    bool inTrack = false;  ///< The whole length shows behind it.
  };
  struct Look {
    QColor ink;
    std::optional<CellBar> bar{};
    bool heading = false;
  };

  [[nodiscard]] virtual Look lookOf(const QModelIndex& index, const QPalette& palette) const = 0;
};

}  // namespace clferry
