#pragma once

#include "core/base/device.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

/// Names a device in a way that outlasts the installing of other drivers.
QString deviceKey(const DeviceInfo& device);

/// The device with that key if it is there, else the default one. Throws NoDeviceError.
const DeviceInfo& deviceOf(const QString& key, const Inventory& inventory);

/// Platform and device, with the device's limits; and further devices, where there are any.
class DeviceFields : public QObject {
  Q_OBJECT

 public:
  DeviceFields();
  void addTo(QFormLayout& form);

  void setInventory(Inventory inventory);
  /// Null while there is none.
  [[nodiscard]] const DeviceInfo* device() const;
  /// That device, then the further ones that are ticked.
  [[nodiscard]] std::vector<DeviceInfo> allChosen() const;
  void offerFurtherDevices(bool offered);

  // By their keys. A choice is kept while its device is not there.
  [[nodiscard]] QString key() const { return device() == nullptr ? wanted_ : deviceKey(*device()); }
  [[nodiscard]] QStringList furtherKeys() const { return ticked_; }
  void choose(const QString& key, const QStringList& furtherKeys);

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
  bool offersFurther_ = false;
};

}  // namespace clferry
