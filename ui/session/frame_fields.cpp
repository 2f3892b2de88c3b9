#include "ui/session/frame_fields.hpp"

#include <QDir>
#include <QFileInfo>
#include <QSettings>
#include <QStandardItemModel>

#include "core/images/image_file.hpp"
#include "core/run/catalog.hpp"
#include "ui/session/raw_dialog.hpp"
#include "ui/session/task_queue.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {
FrameFields::FrameFields(TaskQueue& tasks)
    : tasks_(&tasks),
      source_(comboBox("frame", {"Phantom"})),
      open_(toolButton("open", "Open…", "Use an image or a volume of your own (Ctrl+I)",
                       [this] { askForImage(); })),
      size_(typedOrPicked(
          "size",
          {"512×512", "640×480", "1024×1024", "1280×720", "1920×1080", "2000×2000", "3840×2160",
           "4096×4096", "8192×8192", "256×256×200", "64..2048", "256..8192"},
          "Width × height, or one number for a square. A third number makes a volume.\n"
          "For benchmarks, a list (512, 2000) or a range (64..2048) gives a sweep.")),
      pixel_(pixelBox()),
      slices_(typedOrPicked("slices", {"all", "0"},
                            "all, one slice's number from 0, or a range such as 10..19")),
      private_(checkBox("private", "Keep private",
                        "Saved runs and reports get neither the file's name nor a preview of it.\n"
                        "It is ticked for each medical file that you open.")) {
  connect(source_, &QComboBox::currentIndexChanged, this, &FrameFields::showSource);
  connect(size_, &QComboBox::currentTextChanged, this, &FrameFields::changed);
  connect(pixel_, &QComboBox::currentIndexChanged, this, &FrameFields::changed);
  connect(pixel_, &QComboBox::activated, this, [this] { readAgain(pickedIn<PixelType>(pixel_)); });
  connect(slices_, &QComboBox::activated, this, [this] { readAgain(from_.pixel); });
  connect(slices_->lineEdit(), &QLineEdit::editingFinished, this,
          [this] { readAgain(from_.pixel); });
  connect(private_, &QCheckBox::clicked, this, [this](bool on) {
    if (!medical_) QSettings().setValue("privateImages", on);
  });
  connect(&loader_, &ImageLoader::loaded, this, &FrameFields::takeImage);
  // After a refusal, the fields go back to what is loaded.
  connect(&loader_, &ImageLoader::loadingChanged, this, [this] {
    if (!loader_.loading()) showImageFields();
  });
}

void FrameFields::addTo(QFormLayout& form) {
  form_ = &form;
  form.addRow(labelFor(source_, "Fra&me"), sideBySide({{source_, 1}, open_}));
  form.addRow("Si&ze", size_);
  form.addRow("Slices", slices_);
  form.addRow("Pi&xel", pixel_);
  form.addRow("", private_);
  showImageFields();
}

void FrameFields::askForImage() {
  askToOpen(open_->window(), "Open Image",
            "Images (*." + imageEndings().join(" *.") + " *.raw);;All files (*)",
            [this](const QString& path) { openImage(path); });
}

void FrameFields::askForSeries() {
  askForFolder(open_->window(), "Open DICOM Folder",
               [this](const QString& path) { openImage(path); });
}

void FrameFields::openImage(const QString& path) {
  if (!hasRawEnding(path)) return loader_.load({path}, open_->window());
  auto* dialog = new RawDialog(path, lastLayout_, open_->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [=, this] {
    lastLayout_ = dialog->rawLayout();
    loader_.load({path, lastLayout_}, open_->window());
  });
  dialog->open();
}

void FrameFields::readAgain(std::optional<PixelType> pixel) {
  const QString slices = slices_->currentText().remove(' ');
  if (!setAside_ || loader_.loading() || (slices == slicesText() && pixel == from_.pixel)) return;
  tasks_->attempt([&] {
    ImageSource source = from_;
    source.pixel = pixel;
    if (slices != slicesText()) source.slices = parseSlices(slices.toStdString());
    Q_EMIT tasks_->problemsOutdated();
    loader_.load(source, open_->window());
  });
}

void FrameFields::takeImage(const ImageSource& source, const LoadedImage& image) {
  const QString fileName = QDir(source.path).dirName();
  const QSignalBlocker quiet(source_);
  // Consent to show one patient is none for the next.
  if (source.path != from_.path) {
    medical_ = hides(Privacy::medicalFiles, source.path);
    private_->setChecked(medical_ || QSettings().value("privateImages").toBool());
  }
  from_ = source;
  image_ = image;
  source_->removeItem(1);
  source_->addItem(fileName, source.path);
  source_->setCurrentIndex(1);
  showSource();
  // The notices name options, which are fields here.
  for (const std::string& notice : image.notices) {
    Q_EMIT tasks_->problem(fileName + ": " +
                           qtText(notice)
                               .replace("--slices all", "setting Slices to all")
                               .replace("--pixel", "setting Pixel to") +
                           ".");
  }
}

void FrameFields::setTyped(const Typed& typed) {
  const QSignalBlocker quiet(source_);
  loader_.cancel();
  source_->setCurrentIndex(0);
  setAside_ = typed;
  showSource();
}

void FrameFields::showSource() {
  const bool isImage = source_->currentIndex() > 0;
  const Typed before = typed();
  setAside_ = isImage ? std::optional(before) : std::nullopt;
  if (!isImage) show(before);
  showImageFields();
  Q_EMIT changed();
}

void FrameFields::showImageFields() {
  const bool isImage = setAside_.has_value();
  size_->setEnabled(!isImage);
  pixel_->setEnabled(!isImage || !from_.layout);
  if (form_ != nullptr) {
    form_->setRowVisible(slices_, isImage && image_.slicesInFile > 1);
    form_->setRowVisible(private_, isImage);
  }
  if (!isImage) return;
  show({qtText(describe(image_.frame.size())), image_.frame.shape().pixel});
  slices_->setCurrentText(slicesText());
}

QString FrameFields::slicesText() const {
  const std::uint32_t first = from_.slices.value_or(Slices()).first;
  const std::uint32_t count = image_.frame.size().depth;
  if (count == image_.slicesInFile) return "all";
  return count == 1 ? QString::number(first) : qtText(describe(Slices{first, first + count - 1}));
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

ImageName FrameFields::imageName() const {
  return setAside_ ? ImageName{source_->currentText().toStdString(), private_->isChecked()}
                   : ImageName();
}

Privacy FrameFields::privacy() const {
  return setAside_ && medical_ && !private_->isChecked() ? Privacy::noFiles : Privacy::medicalFiles;
}

QString FrameFields::pathToRemember() const {
  return medical_ || private_->isChecked() ? QString() : source_->currentData().toString();
}

}  // namespace clferry
