#include "ui/settings/frame_fields.hpp"

#include <QFileInfo>
#include <QStandardItemModel>
#include <QToolButton>

namespace clferry {

FrameFields::FrameFields(OnChange onChange, const std::function<void()>& askForImage)
    : onChange_(std::move(onChange)), open_(new QToolButton) {
  open_->setText("Open…");
  open_->setToolTip("Measure with an image of your own: PNG, JPEG, BMP or TIFF (Ctrl+I)");
  size_->setEditable(true);
  size_->setCompleter(nullptr);
  size_->setToolTip(
      "Width × height, or one number for a square.\nA list (512, 2000) or a range (64..2048) gives "
      "a sweep.");
  constexpr auto meanings = names("8-bit grey", "16-bit grey", "half float", "float", "double",
                                  "8-bit colour", "float colour");
  for (const PixelType pixel : allOf<PixelType>()) {
    pixel_->addItem(qtText(name(pixel)) + " · " +
                    qtText(meanings.at(static_cast<std::size_t>(pixel))));
  }
  connect(open_, &QToolButton::clicked, this, askForImage);
  connect(source_, &QComboBox::currentIndexChanged, this, &FrameFields::showSource);
  connect(size_, &QComboBox::currentTextChanged, this, onChange_);
  connect(pixel_, &QComboBox::currentIndexChanged, this, onChange_);
}

void FrameFields::addTo(QFormLayout& form) const {
  auto* row = new QHBoxLayout;
  row->addWidget(source_, 1);
  row->addWidget(open_);
  auto* label = new QLabel("Fra&me");
  label->setBuddy(source_);
  form.addRow(label, row);
  form.addRow("&Size", size_);
  form.addRow("Pi&xel", pixel_);
}

void FrameFields::useImage(const QString& path, Shape shape) {
  source_->setCurrentIndex(0);
  source_->removeItem(1);
  imageShape_ = shape;
  source_->addItem(QFileInfo(path).fileName(), path);
  source_->setCurrentIndex(1);
}

std::optional<Shape> FrameFields::imageShape() const {
  return phantom_ ? std::optional(imageShape_) : std::nullopt;
}

void FrameFields::showSource() {
  const auto show = [this](const QString& size, PixelType pixel) {
    size_->setCurrentText(size);
    pixel_->setCurrentIndex(static_cast<int>(pixel));
  };
  const bool image = source_->currentIndex() > 0;
  if (image) {
    phantom_.emplace(size_->currentText(), static_cast<PixelType>(pixel_->currentIndex()));
    show(qtText(describe(imageShape_.size)), imageShape_.pixel);
  } else if (const auto phantom = std::exchange(phantom_, std::nullopt)) {
    show(phantom->first, phantom->second);
  }
  size_->setEnabled(!image);
  pixel_->setEnabled(!image);
  onChange_();
}

void FrameFields::disableWhatIsLacking(const DeviceInfo& device) const {
  const auto* model = qobject_cast<QStandardItemModel*>(pixel_->model());
  for (const PixelType pixel : allOf<PixelType>()) {
    const auto reason = whyUnsupported(device, Memory::buffer, {{1, 1}, pixel});
    QStandardItem* item = model->item(static_cast<int>(pixel));
    item->setEnabled(!reason);
    item->setToolTip(reason ? asSentence(*reason) : QString());
  }
}

void FrameFields::read(Choices& choices) const {
  choices.image = source_->currentData().toString();
  std::tie(choices.size, choices.pixel) = phantom_.value_or(
      std::pair(size_->currentText(), static_cast<PixelType>(pixel_->currentIndex())));
}

void FrameFields::write(const Choices& choices) {
  source_->setCurrentIndex(0);
  size_->setCurrentText(choices.size);
  pixel_->setCurrentIndex(static_cast<int>(choices.pixel));
}

}  // namespace clferry
