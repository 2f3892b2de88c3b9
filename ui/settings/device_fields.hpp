#pragma once

#include "ui/widgets/fields.hpp"

namespace clferry {

/// Platform and device, with the device's limits; and further devices, where there are any.
class DeviceFields : public QObject {
 public:
  explicit DeviceFields(OnChange onChange);
  void addTo(QFormLayout& form);

  void setInventory(Inventory inventory);
  /// Null while there is none.
  [[nodiscard]] const DeviceInfo* device() const;

  void read(Choices& choices) const;
  void write(const Choices& choices);

 private:
  void listDevices();
  void describeDevice();
  void listFurtherDevices();

  OnChange onChange_;
  Inventory inventory_;
  QString wanted_;
  QComboBox* platform_ = comboBox("platform");
  QComboBox* device_ = comboBox("device");
  QLabel* limits_ = hintLabel("deviceLimits");
  QFormLayout* form_ = nullptr;
  QWidget* further_ = new QWidget;
  QStringList ticked_;
};

}  // namespace clferry
