#include "ui/settings/advanced_fields.hpp"

#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include "core/model/limits.hpp"

namespace clferry {

AdvancedFields::AdvancedFields(const std::function<void()>& reset)
    : unfold_(new QToolButton),
      timeout_(new QSpinBox),
      reset_(new QPushButton("Reset all settings")) {
  unfold_->setObjectName("advanced");
  unfold_->setText("&Advanced");
  unfold_->setCheckable(true);
  unfold_->setAutoRaise(true);
  unfold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  unfold_->setIconSize({9, 9});
  objects_.widget()->setToolTip(
      "Whether an upload or download makes the device's memory object anew for each frame");
  phantom_->setToolTip("The modified phantom has more contrast");
  timeout_->setRange(1, static_cast<int>(limits::timeout.count()));
  timeout_->setSuffix(" s");
  timeout_->setToolTip("The longest that a case may go without progress");
  reset_->setObjectName("reset");
  connect(reset_, &QPushButton::clicked, this, reset);
}

void AdvancedFields::addTo(QFormLayout& form) {
  auto* heading = new QHBoxLayout;
  heading->addWidget(unfold_);
  heading->addStretch();
  form.addRow(heading);
  const int first = form.rowCount();
  form.addRow("&Objects", objects_.widget());
  form.addRow("Pha&ntom", phantom_);
  form.addRow("&Timeout", timeout_);
  form.addRow("", reset_);
  const auto unfold = [this, &form, first](bool open) {
    unfold_->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    for (int row = first; row < form.rowCount(); ++row) form.setRowVisible(row, open);
  };
  connect(unfold_, &QToolButton::toggled, this, unfold);
  unfold(false);
}

void AdvancedFields::read(Choices& choices) const {
  choices.objects = objects_.ticked();
  choices.phantom = static_cast<PhantomVariant>(phantom_->currentIndex());
  choices.timeout = std::chrono::seconds(timeout_->value());
}

void AdvancedFields::write(const Choices& choices) const {
  objects_.tick(choices.objects);
  phantom_->setCurrentIndex(static_cast<int>(choices.phantom));
  timeout_->setValue(static_cast<int>(choices.timeout.count()));
}

}  // namespace clferry
