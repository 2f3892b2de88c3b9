#include "ui/advice/question_form.hpp"

#include <QLineEdit>
#include <QToolButton>

#include "core/model/options.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {
namespace {

QComboBox* typedOrPicked(const QString& objectName, const QStringList& entries, int first) {
  QComboBox* box = comboBox(objectName, entries);
  box->setEditable(true);
  box->setCompleter(nullptr);
  box->setCurrentIndex(first);
  return box;
}

QLineEdit* bytesField(const QString& objectName, const QString& placeholder) {
  auto* field = new QLineEdit;
  field->setObjectName(objectName);
  field->setPlaceholderText(placeholder);
  return field;
}

template <class E>
E pickedIn(const QComboBox* box) {
  return static_cast<E>(box->currentIndex());
}

}  // namespace

QuestionForm::QuestionForm()
    : device_(comboBox("device")),
      frame_(comboBox("frame", {"Described below"})),
      size_(typedOrPicked("size", {"640×480", "1280×720", "1920×1080", "3840×2160"}, 2)),
      pixel_(comboBox("pixel", qtText(nameList<PixelType>()).split(", "))),
      pitch_(bytesField("pitch", "No padding")),
      offset_(bytesField("offset", "0")),
      allocation_(comboBox("allocation", {"I allocate it", "A library hands it over"})),
      rate_(typedOrPicked("rate", {"25", "30", "60", "120", "1000"}, 1)),
      direction_(comboBox("direction", {"Up to the device", "Down to the host", "Round trip"})),
      access_(comboBox("access", {"Linear, by a pointer", "Sampled, as an image"})),
      object_(comboBox("object", {"New or reused", "New for each frame", "Reused"})) {
  device_->setPlaceholderText("None found");
  pixel_->setCurrentIndex(static_cast<int>(PixelType::f32));
  auto* open = new QToolButton;
  open->setObjectName("open");
  open->setText("Open…");
  open->setShortcut(QKeySequence("Ctrl+I"));
  open->setToolTip("Take the frame from an image of your own (Ctrl+I)");
  auto* frameRow = new QHBoxLayout;
  frameRow->addWidget(frame_, 1);
  frameRow->addWidget(open);
  auto* frameLabel = new QLabel("Fra&me");
  frameLabel->setBuddy(frame_);

  auto* form = new QFormLayout(this);
  form->setContentsMargins(0, 0, 0, 0);
  const auto add = [form](const QString& label, QWidget* field, const QString& tip) {
    field->setToolTip(tip);
    form->addRow(label, field);
  };
  const auto gap = [form] { form->addItem(new QSpacerItem(0, 8)); };
  form->addRow("&Device", device_);
  gap();
  form->addRow(frameLabel, frameRow);
  add("Si&ze", size_, "Width × height, or one number for a square");
  form->addRow("Pi&xel", pixel_);
  add("&Frames/s", rate_, "Sets the budget: the time that one frame may take");
  gap();
  add("Di&rection", direction_, "A round trip goes up, through a kernel and down");
  add("Acc&ess", access_, "How your kernel reaches the pixels");
  add("O&bject", object_, "Whether your program can keep the device's buffer or image");
  gap();
  add("&Host memory", allocation_, "Memory from a camera's library cannot be pinned memory");
  add("Row &pitch", pitch_, "Bytes from one row of host memory to the next");
  add("&Offset", offset_, "Bytes from a page boundary to the first pixel");
  connect(open, &QToolButton::clicked, this, &QuestionForm::imageAsked);
  connect(frame_, &QComboBox::currentIndexChanged, this, &QuestionForm::showFrame);
}

void QuestionForm::setInventory(Inventory inventory) {
  inventory_ = std::move(inventory);
  device_->clear();
  for (const DeviceInfo& each : inventory_.devices) device_->addItem(qtText(each.name));
  if (inventory_.devices.empty()) return;
  device_->setCurrentIndex(static_cast<int>(chooseDevice(inventory_, {}).index));
}

void QuestionForm::useImage(const QString& name, Frame image) {
  frame_->setCurrentIndex(0);
  frame_->removeItem(1);
  image_ = std::move(image);
  frame_->addItem(name);
  frame_->setCurrentIndex(1);
}

void QuestionForm::showFrame() {
  const bool described = image().empty();
  size_->setEnabled(described);
  pixel_->setEnabled(described);
  if (described) return;
  size_->setCurrentText(qtText(describe(image_.size())));
  pixel_->setCurrentIndex(static_cast<int>(image_.shape().pixel));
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
  setOption(request, Option::size, typed(size_->currentText().remove(' ')));
  request.pixels = {pickedIn<PixelType>(pixel_)};
  if (!image().empty()) request.useImage(frame_->currentText().toStdString(), image_.shape());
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

Frame QuestionForm::image() const { return frame_->currentIndex() > 0 ? image_ : Frame(); }

}  // namespace clferry
