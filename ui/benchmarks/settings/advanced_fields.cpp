#include "ui/benchmarks/settings/advanced_fields.hpp"

#include <QSpinBox>

#include "core/base/limits.hpp"

namespace clferry {

AdvancedFields::AdvancedFields(const std::function<void()>& reset)
    : unfold_(toolButton("advanced", "&Advanced")),
      timeout_(new QSpinBox),
      reset_(pushButton("reset", "Reset All Settings", {}, reset)) {
  unfold_->setCheckable(true);
  unfold_->setFocusPolicy(Qt::StrongFocus);
  unfold_->setAutoRaise(true);
  unfold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  unfold_->setIconSize({9, 9});
  for (const AnySetting setting : allSettings()) fields_.emplace(setting, setting);
  timeout_->setRange(1, static_cast<int>(limits::timeout.count()));
  timeout_->setSuffix(" s");
  timeout_->setToolTip("The longest that a case may go without progress");
}

void AdvancedFields::addTo(QFormLayout& form) {
  form.addRow(sideBySide({unfold_, spareRoom()}));
  const int first = form.rowCount();
  for (const bool inARow : {true, false}) {
    for (const auto& [setting, field] : fields_) {
      if (field.isRowOfTicks() == inARow) field.addTo(form);
    }
  }
  form.addRow("Pha&ntom", phantom_);
  form.addRow("Timeo&ut", timeout_);
  form.addRow("", reset_);
  const auto unfold = [this, &form, first](bool open) {
    unfold_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    for (int row = first; row < form.rowCount(); ++row) form.setRowVisible(row, open);
  };
  connect(unfold_, &QToolButton::toggled, this, unfold);
  unfold(false);
}

void AdvancedFields::read(Choices& choices) const {
  for (const auto& [setting, field] : fields_) choices.settings[setting] = field.text();
  choices.phantom = pickedIn<PhantomVariant>(phantom_);
  choices.timeout = std::chrono::seconds(timeout_->value());
}

void AdvancedFields::write(const Choices& choices) const {
  for (const auto& [setting, field] : fields_) field.setText(choices.settings.at(setting));
  phantom_->setCurrentIndex(static_cast<int>(choices.phantom));
  timeout_->setValue(static_cast<int>(choices.timeout.count()));
}

}  // namespace clferry
