#pragma once

#include <QStyledItemDelegate>

#include "core/analysis/findings/finding_rules.hpp"

class QTextDocument;

namespace clferry {

/// Draws each of a list's findings as a card: the gain, the figures, the cause and the next step.
class FindingCard : public QStyledItemDelegate {
 public:
  /// `findings` are the list's, and outlive it.
  FindingCard(QAbstractItemView& list, const std::vector<Finding>& findings);

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override;
  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override;

 private:
  void layOut(QTextDocument& card, const QModelIndex& index) const;

  const QAbstractItemView* list_;
  const std::vector<Finding>* findings_;
};

}  // namespace clferry
