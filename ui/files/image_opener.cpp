#include "ui/files/image_opener.hpp"

#include <QFileInfo>

#include "ui/background/errands.hpp"
#include "ui/files/file_dialogs.hpp"
#include "ui/files/raw_dialog.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

QStringList imageEndings() { return {"png", "jpg", "jpeg", "bmp", "tif", "tiff", "raw"}; }

}  // namespace

bool hasImageEnding(const QString& path) {
  return imageEndings().contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

ImageOpener::ImageOpener(Errands& errands, QWidget* window)
    : QObject(window), errands_(&errands), window_(window) {}

void ImageOpener::askForFile() {
  askToOpen(window_, "Open Image", "Images (*." + imageEndings().join(" *.") + ");;All files (*)",
            [this](const QString& path) { open(path); });
}

void ImageOpener::open(const QString& path) {
  if (!hasRawEnding(path)) return read(path, std::nullopt);
  auto* dialog = new RawDialog(path, lastLayout_, window_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QDialog::accepted, this, [=, this] {
    lastLayout_ = dialog->rawLayout();
    read(path, lastLayout_);
  });
  dialog->open();
}

void ImageOpener::read(const QString& path, std::optional<RawLayout> layout) {
  errands_->attempt([&] {
    const LoadedImage image = layout ? readRawImage(path, *layout) : readImage(path);
    Q_EMIT opened(path, image.frame);
    for (const std::string& notice : image.notices) {
      Q_EMIT errands_->problem(QFileInfo(path).fileName() + ": " + qtText(notice) + ".");
    }
  });
}

}  // namespace clferry
