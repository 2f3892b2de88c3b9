#include "ui/settings/advanced_fields.hpp"

#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QToolButton>

#include "core/model/limits.hpp"

namespace clferry {

AdvancedFields::AdvancedFields(const std::function<void()>& reset)
    : unfold_(new QToolButton),
      hostOffsets_(textField("hostOffsets", "0",
                             "Bytes from a page boundary to the frame, such as 0, 4, 64")),
      pitch_(textField("pitch", "No padding", "Bytes from one host row to the next")),
      region_(textField("region", "Whole frame", "WxH+X+Y, for the rectangle routes")),
      workGroups_(
          textField("workGroups", "The kernel's choice",
                    "Work-items in a group of the simple copy kernels, such as 1, 64, 256")),
      radii_(textField("radii", QString::number(defaultRadius),
                       "Of a convolution, from 1 to 32, such as 1, 4, 16")),
      timeout_(new QSpinBox),
      reset_(new QPushButton("Reset All Settings")) {
  unfold_->setObjectName("advanced");
  unfold_->setText("&Advanced");
  unfold_->setCheckable(true);
  unfold_->setFocusPolicy(Qt::StrongFocus);
  unfold_->setAutoRaise(true);
  unfold_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  unfold_->setIconSize({9, 9});
  objects_.widget()->setToolTip(
      "Whether a transfer's memory object, or a convolution's intermediates, are made for each "
      "frame");
  reads_.widget()->setToolTip("Which pixels the access kernels read together");
  pages_.widget()->setToolTip("Whether the frame's host memory is kept, or new for each frame");
  contexts_.widget()->setToolTip("Whether the context holds this device, or all of its platform's");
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
  objects_.addTo(form, "&Objects");
  pages_.addTo(form, "Pages");
  contexts_.addTo(form, "&Context");
  form.addRow("Offset", hostOffsets_);
  form.addRow("Pitch", pitch_);
  form.addRow("Region", region_);
  form.addRow("Group", workGroups_);
  form.addRow("Radius", radii_);
  reads_.addTo(form, "Reads");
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
  choices.objects = objects_.ticked();
  choices.pages = pages_.ticked();
  choices.contexts = contexts_.ticked();
  choices.hostOffsets = hostOffsets_->text();
  choices.pitch = pitch_->text();
  choices.region = region_->text();
  choices.workGroups = workGroups_->text();
  choices.radii = radii_->text();
  choices.reads = reads_.ticked();
  choices.phantom = pickedIn<PhantomVariant>(phantom_);
  choices.timeout = std::chrono::seconds(timeout_->value());
}

void AdvancedFields::write(const Choices& choices) const {
  objects_.tick(choices.objects);
  pages_.tick(choices.pages);
  contexts_.tick(choices.contexts);
  hostOffsets_->setText(choices.hostOffsets);
  pitch_->setText(choices.pitch);
  region_->setText(choices.region);
  workGroups_->setText(choices.workGroups);
  radii_->setText(choices.radii);
  reads_.tick(choices.reads);
  phantom_->setCurrentIndex(static_cast<int>(choices.phantom));
  timeout_->setValue(static_cast<int>(choices.timeout.count()));
}

}  // namespace clferry
