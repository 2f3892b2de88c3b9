#include "ui/benchmarks/settings/settings_panel.hpp"

#include "core/base/errors.hpp"

namespace clferry {

SettingsPanel::SettingsPanel(Session& session)
    : devices_(&session.devices()),
      frame_(&session.frame()),
      advanced_([this] { setChoices({}); }) {
  connect(devices_, &DeviceFields::changed, this, &SettingsPanel::disableWhatIsLacking);
  connect(frame_, &FrameFields::changed, this, &SettingsPanel::frameChanged);
  connect(&session, &Session::scanned, this, [this, &session] {
    routes_.setCatalog(session.catalog());
    disableWhatIsLacking();
  });

  QFormLayout* form = formOf(this);
  routes_.addTo(*form);
  form->addRow("&Iterations", iterations_);
  advanced_.addTo(*form);
}

Choices SettingsPanel::choices() const {
  Choices choices;
  routes_.read(choices);
  choices.device = devices_->key();
  choices.furtherDevices = devices_->furtherKeys();
  choices.image = frame_->pathToRemember();
  choices.size = frame_->typed().size;
  choices.pixel = frame_->typed().pixel;
  advanced_.read(choices);
  choices.iterations = iterations_->currentText();
  return choices;
}

void SettingsPanel::setChoices(const Choices& choices) {
  routes_.write(choices);
  devices_->choose(choices.device, choices.furtherDevices);
  frame_->setTyped({choices.size, choices.pixel});
  advanced_.write(choices);
  iterations_->setCurrentText(choices.iterations);
}

std::optional<Shape> SettingsPanel::frameShape() const {
  try {
    return shapeOf(choices(), frame_->image());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void SettingsPanel::frameChanged() {
  disableWhatIsLacking();
  if (!frame_->image().empty()) {
    Q_EMIT imageChosen(frame_->image());
  } else if (const auto phantom = frameShape()) {
    Q_EMIT phantomChosen(*phantom);
  }
}

void SettingsPanel::disableWhatIsLacking() {
  const DeviceInfo* device = devices_->device();
  if (device == nullptr) return;
  frame_->disableWhatIsLacking(*device);
  routes_.disableWhatIsLacking(
      *device, frameShape().value_or(clferry::Shape{{1, 1}, frame_->typed().pixel}));
}

}  // namespace clferry
