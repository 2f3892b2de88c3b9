#pragma once

#include <QTreeWidget>

#include "core/trace/tables.hpp"

namespace clferry {

/// One of a report's tables, with bars beside its shares.
class TotalsTable : public QTreeWidget {
  Q_OBJECT

 public:
  explicit TotalsTable(const QString& title);
  void showTotals(const trace::Totals& totals);

 Q_SIGNALS:
  /// The longest call of the row that the user has chosen.
  void callChosen(std::size_t call);
};

}  // namespace clferry
