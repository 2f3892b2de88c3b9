#pragma once

#include <QTreeWidget>

#include "core/kernel/report/tuning.hpp"

namespace clferry {

/// A kernel's configurations, the fastest first.
class ConfigurationTable : public QTreeWidget {
  Q_OBJECT

 public:
  ConfigurationTable();

  /// The row that the user chose stays chosen. Until then, the first is.
  void showTuning(const user::Tuning& tuning);
  void forget();
  void choose(std::size_t caseIndex);
  [[nodiscard]] std::optional<std::size_t> chosenCase() const;
  [[nodiscard]] bool chosenByUser() const { return wanted_.has_value(); }

 Q_SIGNALS:
  void caseChosen();

 private:
  std::optional<std::size_t> wanted_;
};

}  // namespace clferry
