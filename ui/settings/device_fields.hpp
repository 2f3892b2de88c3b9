#pragma once

#include "ui/settings/choices.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

/// Platform and device, with the device's limits; and further devices, where there are any.
class DeviceFields : public QObject {
  Q_OBJECT

 public:
  DeviceFields();
  void addTo(QFormLayout& form);

  void setInventory(Inventory inventory);
  /// Null while there is none.
  [[nodiscard]] const DeviceInfo* device() const;

  void read(Choices& choices) const;
  void write(const Choices& choices);

 Q_SIGNALS:
  void changed();

 private:
  void listDevices();
  void describeDevice();
  void listFurtherDevices();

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
