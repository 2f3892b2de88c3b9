#include "ui/settings/frame_fields.hpp"

#include <QFileInfo>
#include <QStandardItemModel>
#include <QToolButton>

#include "core/model/catalog.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

FrameFields::FrameFields(const QString& typedName, const QStringList& sizes, const QString& sizeTip)
    : source_(comboBox("frame", {typedName})),
      open_(new QToolButton),
      size_(typedOrPicked("size", sizes)),
      pixel_(pixelBox()) {
  open_->setObjectName("open");
  open_->setText("Open…");
  open_->setToolTip("Use an image of your own: PNG, JPEG, BMP, TIFF or raw data (Ctrl+I)");
  size_->setToolTip(sizeTip);
  connect(open_, &QToolButton::clicked, this, &FrameFields::imageAsked);
  connect(source_, &QComboBox::currentIndexChanged, this, &FrameFields::showSource);
  connect(size_, &QComboBox::currentTextChanged, this, &FrameFields::changed);
  connect(pixel_, &QComboBox::currentIndexChanged, this, &FrameFields::changed);
}

void FrameFields::addTo(QFormLayout& form) const {
  auto* row = new QHBoxLayout;
  row->addWidget(source_, 1);
  row->addWidget(open_);
  form.addRow(labelFor(source_, "Fra&me"), row);
  form.addRow("Si&ze", size_);
  form.addRow("Pi&xel", pixel_);
}

void FrameFields::useImage(const QString& path, const Frame& image) {
  const QSignalBlocker quiet(source_);
  image_ = image;
  source_->removeItem(1);
  source_->addItem(QFileInfo(path).fileName(), path);
  source_->setCurrentIndex(1);
  showSource();
}

void FrameFields::setTyped(const Typed& typed) {
  const QSignalBlocker quiet(source_);
  source_->setCurrentIndex(0);
  setAside_ = typed;
  showSource();
}

void FrameFields::showSource() {
  const bool isImage = source_->currentIndex() > 0;
  const Typed before = typed();
  setAside_ = isImage ? std::optional(before) : std::nullopt;
  show(isImage ? Typed{qtText(describe(image_.size())), image_.shape().pixel} : before);
  size_->setEnabled(!isImage);
  pixel_->setEnabled(!isImage);
  Q_EMIT changed();
}

void FrameFields::show(const Typed& typed) {
  const QSignalBlocker quiet(this);
  size_->setCurrentIndex(size_->findText(typed.size));
  size_->setCurrentText(typed.size);
  pixel_->setCurrentIndex(static_cast<int>(typed.pixel));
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

FrameFields::Typed FrameFields::typed() const {
  return setAside_ ? *setAside_ : Typed{size_->currentText(), pickedIn<PixelType>(pixel_)};
}

QString FrameFields::imagePath() const { return source_->currentData().toString(); }

}  // namespace clferry
