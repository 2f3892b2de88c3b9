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

  QFormLayout* form_ = nullptr;
  Catalog catalog_;
  QStringList wantedKeys_;
  QComboBox* experiment_ = comboBox("experiment");
  QLabel* question_ = hintLabel("experimentQuestion");
  QTreeWidget* picks_;
  Ticks<Memory> memories_{{Memory::buffer, Memory::image}, QBoxLayout::LeftToRight};
  QLabel* lacking_ = hintLabel("lacking");
  Ticks<HostFlag> flags_{allOf<HostFlag>(), QBoxLayout::TopToBottom};
};

}  // namespace clferry
