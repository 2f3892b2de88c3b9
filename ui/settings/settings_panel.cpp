#include "ui/settings/settings_panel.hpp"

#include <QApplication>

#include "core/model/errors.hpp"

namespace clferry {

SettingsPanel::SettingsPanel()
    : frame_("Phantom",
             {"512×512", "1024×1024", "1920×1080", "2000×2000", "3840×2160", "4096×4096",
              "8192×8192", "64..2048", "256..8192"},
             "Width × height, or one number for a square.\n"
             "A list (512, 2000) or a range (64..2048) gives a sweep."),
      advanced_([this] { setChoices({}); }) {
  connect(&device_, &DeviceFields::changed, this, &SettingsPanel::disableWhatIsLacking);
  connect(&frame_, &FrameFields::changed, this, &SettingsPanel::frameChanged);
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
  // By itself, Qt scrolls only for a Tab from one field to the next.
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* field) {
    if (widget()->isAncestorOf(field) && QGuiApplication::mouseButtons() == Qt::NoButton)
      ensureWidgetVisible(field, 0, 8);
  });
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
  choices.image = frame_.imagePath();
  choices.size = frame_.typed().size;
  choices.pixel = frame_.typed().pixel;
  advanced_.read(choices);
  choices.iterations = iterations_->currentText();
  return choices;
}

void SettingsPanel::setChoices(const Choices& choices) {
  routes_.write(choices);
  device_.write(choices);
  frame_.setTyped({choices.size, choices.pixel});
  advanced_.write(choices);
  iterations_->setCurrentText(choices.iterations);
}

std::optional<Shape> SettingsPanel::frameShape() const {
  try {
    return shapeOf(choices(), frame_.image());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void SettingsPanel::frameChanged() {
  disableWhatIsLacking();
  if (!frame_.image().empty()) {
    Q_EMIT imageChosen(frame_.image());
  } else if (const auto phantom = frameShape()) {
    Q_EMIT phantomChosen(*phantom);
  }
}

void SettingsPanel::disableWhatIsLacking() {
  const DeviceInfo* device = device_.device();
  if (device == nullptr) return;
  frame_.disableWhatIsLacking(*device);
  routes_.disableWhatIsLacking(*device,
                               frameShape().value_or(clferry::Shape{{1, 1}, frame_.typed().pixel}));
}

}  // namespace clferry
