#include "ui/session/device_fields.hpp"

namespace clferry {

QString deviceKey(const DeviceInfo& device) {
  return qtText(device.platform.name + "/" + std::to_string(device.indexInPlatform) + "/" +
                device.name);
}

const DeviceInfo& deviceOf(const QString& key, const Inventory& inventory) {
  const auto found = std::ranges::find(inventory.devices, key, deviceKey);
  return found == inventory.devices.end() ? chooseDevice(inventory, {}) : *found;
}

DeviceFields::DeviceFields() {
  platform_->setPlaceholderText("None found");
  device_->setPlaceholderText("None found");
  (new QVBoxLayout(further_))->setContentsMargins(0, 2, 0, 0);
  further_->layout()->setSpacing(2);
  connect(platform_, &QComboBox::currentIndexChanged, this, &DeviceFields::listDevices);
  connect(device_, &QComboBox::currentIndexChanged, this, &DeviceFields::describeDevice);
}

void DeviceFields::addTo(QFormLayout& form) {
  form.addRow("&Platform", platform_);
  form.addRow("&Device", device_);
  form.addRow("", limits_);
  form.addRow("Also on", further_);
  form.setRowVisible(further_, false);
  form_ = &form;
}

void DeviceFields::setInventory(Inventory inventory) {
  const QString before = key();
  platform_->clear();
  inventory_ = std::move(inventory);
  for (const DeviceInfo& each : inventory_.devices) {
    const int index = static_cast<int>(each.platform.index);
    if (platform_->findData(index) < 0) platform_->addItem(qtText(each.platform.name), index);
  }
  choose(before, ticked_);
}

const DeviceInfo* DeviceFields::device() const {
  if (device_->currentIndex() < 0) return nullptr;
  return &inventory_.devices.at(device_->currentData().toUInt());
}

std::vector<DeviceInfo> DeviceFields::allChosen() const {
  std::vector devices{deviceOf(key(), inventory_)};
  for (const DeviceInfo& each : inventory_.devices) {
    if (&each != device() && ticked_.contains(deviceKey(each))) devices.push_back(each);
  }
  return devices;
}

void DeviceFields::offerFurtherDevices(bool offered) {
  offersFurther_ = offered;
  form_->setRowVisible(further_, offered && inventory_.devices.size() > 1);
}

void DeviceFields::choose(const QString& key, const QStringList& furtherKeys) {
  wanted_ = key;
  ticked_ = furtherKeys;
  platform_->setEnabled(!inventory_.devices.empty());
  device_->setEnabled(!inventory_.devices.empty());
  if (inventory_.devices.empty()) return;
  const DeviceInfo& chosen = deviceOf(key, inventory_);
  platform_->setCurrentIndex(platform_->findData(static_cast<int>(chosen.platform.index)));
  device_->setCurrentIndex(device_->findData(static_cast<int>(chosen.index)));
  listFurtherDevices();
}

void DeviceFields::listFurtherDevices() {
  qDeleteAll(further_->findChildren<QCheckBox*>());
  QWidget* before = device_;
  for (const DeviceInfo& each : inventory_.devices) {
    if (&each == device()) continue;
    QCheckBox* box = checkBox(QString("device%1").arg(each.index), asMenuText(each.name),
                              asRichText("Measure on " + each.name + " (" + each.platform.name +
                                         ") as well, and compare"));
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    box->setChecked(ticked_.contains(deviceKey(each)));
    connect(box, &QCheckBox::toggled, this, [this, its = deviceKey(each)](bool ticked) {
      ticked_.removeAll(its);
      if (ticked) ticked_.append(its);
    });
    further_->layout()->addWidget(box);
    QWidget::setTabOrder(std::exchange(before, box), box);
    box->show();
  }
  offerFurtherDevices(offersFurther_);
}

void DeviceFields::listDevices() {
  device_->clear();
  if (platform_->currentIndex() < 0) return;
  platform_->setToolTip(asRichText(platform_->currentText().toStdString()));
  for (const DeviceInfo& each : inventory_.devices) {
    if (each.platform.index != platform_->currentData().toUInt()) continue;
    device_->addItem(qtText(each.name), static_cast<int>(each.index));
  }
  device_->setCurrentIndex(0);
}

void DeviceFields::describeDevice() {
  const DeviceInfo* chosen = device();
  limits_->clear();
  if (chosen != nullptr) {
    limits_->setText(QString("%1 · %2 units · %3\nObjects up to %4")
                         .arg(qtText(describe(chosen->type)), QString::number(chosen->computeUnits),
                              qtText(formatBytes(chosen->globalMemory)),
                              qtText(formatBytes(chosen->maxAllocation))));
    auto details = detailsOf(*chosen);
    details.insert(details.begin(), {"Name", chosen->name});
    limits_->setToolTip(asRichText(details));
    device_->setToolTip(limits_->toolTip());
  }
  listFurtherDevices();
  Q_EMIT changed();
}

}  // namespace clferry
