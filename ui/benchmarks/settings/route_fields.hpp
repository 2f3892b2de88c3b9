#pragma once

#include "ui/benchmarks/settings/choices.hpp"
#include "ui/widgets/fields.hpp"

class QTreeWidget;

namespace clferry {

/// What is compared: an experiment with its kinds of memory and its flags, or a custom pick.
class RouteFields : public QObject {
 public:
  RouteFields();
  void addTo(QFormLayout& form);

  void setCatalog(const Catalog& catalog);
  void disableWhatIsLacking(const DeviceInfo& device, Shape shape);

  void read(Choices& choices) const;
  void write(const Choices& choices);

 private:
  [[nodiscard]] bool custom() const { return experiment_->currentData() == customExperiment; }
  void showExperiment();
  void showRows();
  /// An experiment that has no flags gives way to the one about them, until none is ticked.
  void followFlags();

  QFormLayout* form_ = nullptr;
  Catalog catalog_;
  QStringList wantedKeys_;
  std::optional<int> beforeFlags_;  ///< The experiment that gave way.
  QComboBox* experiment_ = comboBox("experiment");
  QLabel* question_ = hintLabel("experimentQuestion");
  QTreeWidget* picks_;
  Ticks<Memory> memories_{{Memory::buffer, Memory::image}, QBoxLayout::LeftToRight};
  QLabel* lacking_ = hintLabel("lacking");
  Ticks<HostFlag> flags_{allOf<HostFlag>(), QBoxLayout::TopToBottom};
};

}  // namespace clferry
