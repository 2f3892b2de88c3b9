#include "ui/settings/settings_panel.hpp"

#include "core/model/errors.hpp"

namespace clferry {

SettingsPanel::SettingsPanel()
    : device_([this] { disableWhatIsLacking(); }),
      frame_([this] { frameChanged(); }, [this] { Q_EMIT imageAsked(); }),
      advanced_([this] { setChoices({}); }) {
  iterations_->setEditable(true);
  iterations_->setCompleter(nullptr);
  iterations_->setToolTip("Warm samples of each case. Auto stops once the median is steady.");

  auto* content = new QWidget;
  auto* form = new QFormLayout(content);
  form->setContentsMargins(0, 0, 2, 0);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  routes_.addExperimentTo(*form);
  device_.addTo(*form);
  frame_.addTo(*form);
  routes_.addMemoryTo(*form);
  form->addRow("&Iterations", iterations_);
  advanced_.addTo(*form);

  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedWidth(fontMetrics().horizontalAdvance("Experiment   Portable Computing Language") + 24);
}

void SettingsPanel::setSurvey(const Catalog& catalog, const Inventory& inventory) {
  routes_.setCatalog(catalog);
  device_.setInventory(inventory);
}

Choices SettingsPanel::choices() const {
  Choices choices;
  routes_.read(choices);
  device_.read(choices);
  frame_.read(choices);
  advanced_.read(choices);
  choices.iterations = iterations_->currentText();
  return choices;
}

void SettingsPanel::setChoices(const Choices& choices) {
  routes_.write(choices);
  device_.write(choices);
  frame_.write(choices);
  advanced_.write(choices);
  iterations_->setCurrentText(choices.iterations);
}

void SettingsPanel::frameChanged() {
  disableWhatIsLacking();
  try {
    Q_EMIT frame_.imageShape() ? imageChosen() : phantomChosen(shapeOf(choices(), std::nullopt));
  } catch (const InputError&) {
    return;  // The size is half typed.
  }
}

void SettingsPanel::disableWhatIsLacking() {
  const DeviceInfo* device = device_.device();
  if (device == nullptr) return;
  frame_.disableWhatIsLacking(*device);
  const Choices now = choices();
  try {
    routes_.disableWhatIsLacking(*device, shapeOf(now, frame_.imageShape()));
  } catch (const InputError&) {
    // The size is half typed. Run says what is wrong with it, if it stays so.
    routes_.disableWhatIsLacking(*device, {{1, 1}, now.pixel});
  }
}

}  // namespace clferry
