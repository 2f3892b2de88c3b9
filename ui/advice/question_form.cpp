#include "ui/advice/question_form.hpp"

#include <QFileInfo>
#include <QLineEdit>

#include "core/model/options.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

QuestionForm::QuestionForm()
    : device_(comboBox("device")),
      frame_("Described below", {"640×480", "1280×720", "1920×1080", "3840×2160"},
             "Width × height, or one number for a square"),
      pitch_(textField("pitch", "No padding", "Bytes from one row of host memory to the next")),
      offset_(textField("offset", "0", "Bytes from a page boundary to the first pixel")),
      allocation_(comboBox("allocation", {"I allocate it", "A library hands it over"})),
      rate_(typedOrPicked("rate", {"25", "30", "60", "120", "1000"})),
      direction_(comboBox("direction", {"Up to the device", "Down to the host", "Round trip"})),
      access_(comboBox("access", {"Linear, by a pointer", "Sampled, as an image"})),
      object_(comboBox("object", {"New or reused", "New for each frame", "Reused"})) {
  device_->setPlaceholderText("None found");
  frame_.setTyped({"1920×1080", PixelType::f32});
  rate_->setCurrentIndex(1);
  setFixedWidth(fontMetrics().horizontalAdvance("Host memory Described below Open…") + 84);

  auto* form = new QFormLayout(this);
  form->setContentsMargins(0, 0, 0, 0);
  const auto add = [form](const QString& label, QWidget* field, const QString& tip) {
    field->setToolTip(tip);
    form->addRow(label, field);
  };
  const auto gap = [form] { form->addItem(new QSpacerItem(0, 8)); };
  form->addRow("&Device", device_);
  gap();
  frame_.addTo(*form);
  add("&Frames/s", rate_, "Sets the budget: the time that one frame may take");
  gap();
  add("Di&rection", direction_, "A round trip goes up, through a kernel and down");
  add("Acc&ess", access_, "How your kernel reaches the pixels");
  add("O&bject", object_, "Whether your program can keep the device's buffer or image");
  gap();
  add("&Host memory", allocation_, "Memory from a camera's library cannot be pinned memory");
  form->addRow("Row &pitch", pitch_);
  form->addRow("&Offset", offset_);
  connect(&frame_, &FrameFields::imageAsked, this, &QuestionForm::imageAsked);
  connect(&frame_, &FrameFields::changed, this, &QuestionForm::changed);
  connect(rate_, &QComboBox::currentTextChanged, this, &QuestionForm::changed);
  for (const QComboBox* box : {device_, allocation_, direction_, access_, object_})
    connect(box, &QComboBox::currentIndexChanged, this, &QuestionForm::changed);
  for (const QLineEdit* field : {pitch_, offset_})
    connect(field, &QLineEdit::textChanged, this, &QuestionForm::changed);
}

void QuestionForm::setInventory(Inventory inventory) {
  inventory_ = std::move(inventory);
  device_->clear();
  for (const DeviceInfo& each : inventory_.devices) device_->addItem(qtText(each.name));
  if (inventory_.devices.empty()) return;
  device_->setCurrentIndex(static_cast<int>(chooseDevice(inventory_, {}).index));
}

advice::Question QuestionForm::question() const {
  const auto typed = [](const QString& text) { return text.trimmed().toStdString(); };
  // Not as one initialiser: g++ 12 destroys a nested aggregate twice if a later member throws.
  advice::Question question;
  question.framesPerSecond = advice::parseFrameRate(typed(rate_->currentText()));
  question.direction = pickedIn<advice::Direction>(direction_);
  question.access = pickedIn<advice::Access>(access_);
  question.allocation = pickedIn<advice::Allocation>(allocation_);
  Request& request = question.request;
  if (image().empty()) {
    setOption(request, Option::size, typed(frame_.typed().size.remove(' ')));
    request.pixels = {frame_.typed().pixel};
  } else {
    request.useImage(QFileInfo(frame_.imagePath()).fileName().toStdString(), image().shape());
  }
  request.objects = allOf<ObjectUse>();
  if (const int only = object_->currentIndex() - 1; only >= 0) {
    request.objects = {static_cast<ObjectUse>(only)};
  }
  for (const auto& [option, field] :
       {std::pair(Option::pitch, pitch_), std::pair(Option::hostOffset, offset_)}) {
    if (const auto text = typed(field->text()); !text.empty()) setOption(request, option, text);
  }
  return question;
}

const DeviceInfo& QuestionForm::device() const {
  return chooseDevice(inventory_, std::to_string(device_->currentIndex()));
}

}  // namespace clferry
