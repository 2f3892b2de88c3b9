#include "ui/session/frame_fields.hpp"

#include <QFileInfo>
#include <QStandardItemModel>
#include <QToolButton>

#include "core/run/catalog.hpp"
#include "ui/session/raw_dialog.hpp"
#include "ui/session/task_queue.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {
namespace {

QStringList imageEndings() { return {"png", "jpg", "jpeg", "bmp", "tif", "tiff", "raw"}; }

}  // namespace

bool hasImageEnding(const QString& path) {
  return imageEndings().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

FrameFields::FrameFields(TaskQueue& tasks)
    : tasks_(&tasks),
      source_(comboBox("frame", {"Phantom"})),
      open_(new QToolButton),
      size_(typedOrPicked("size",
                          {"512×512", "640×480", "1024×1024", "1280×720", "1920×1080", "2000×2000",
                           "3840×2160", "4096×4096", "8192×8192", "64..2048", "256..8192"})),
      pixel_(pixelBox()) {
  open_->setObjectName("open");
  open_->setText("Open…");
  open_->setToolTip("Use an image of your own: PNG, JPEG, BMP, TIFF or raw data (Ctrl+I)");
  size_->setToolTip(
      "Width × height, or one number for a square.\n"
      "For benchmarks, a list (512, 2000) or a range (64..2048) gives a sweep.");
  connect(open_, &QToolButton::clicked, this, &FrameFields::askForImage);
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

void FrameFields::askForImage() {
  askToOpen(open_->window(), "Open Image",
            "Images (*." + imageEndings().join(" *.") + ");;All files (*)",
            [this](const QString& path) { openImage(path); });
}

void FrameFields::openImage(const QString& path) {
  if (!hasRawEnding(path)) return readImageFile(path, std::nullopt);
  auto* dialog = new RawDialog(path, lastLayout_, open_->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [=, this] {
    lastLayout_ = dialog->rawLayout();
    readImageFile(path, lastLayout_);
  });
  dialog->open();
}

void FrameFields::readImageFile(const QString& path, std::optional<RawLayout> layout) {
  tasks_->attempt([&] {
    const LoadedImage loaded = layout ? readRawImage(path, *layout) : readImage(path);
    const QString fileName = QFileInfo(path).fileName();
    const QSignalBlocker quiet(source_);
    image_ = loaded.frame;
    source_->removeItem(1);
    source_->addItem(fileName, path);
    source_->setCurrentIndex(1);
    showSource();
    for (const std::string& notice : loaded.notices)
      Q_EMIT tasks_->problem(fileName + ": " + qtText(notice) + ".");
  });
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
