#include "ui/session/kernel_choice.hpp"

#include "ui/session/frame_fields.hpp"

namespace clferry {

void KernelChoice::choose(const QString& path) {
  path_ = path;
  Q_EMIT changed();
}

void KernelChoice::setOptions(const user::KernelOptions& options) {
  options_ = options;
  Q_EMIT changed();
}

void KernelChoice::edit(const QString& path, const std::optional<QString>& text) {
  if (text) {
    edits_[path] = *text;
  } else {
    edits_.erase(path);
  }
  Q_EMIT changed();
}

user::KernelFile KernelChoice::file() const {
  user::KernelFile file = user::openKernelFile(path_, edits_);
  options_.applyTo(file);
  return file;
}

user::FrameChoice KernelChoice::frame() const {
  const Frame image = frame_->image();
  if (!image.empty())
    return {.image = image, .imageName = frame_->imageName(), .privacy = frame_->privacy()};
  return {.size = parseSize(frame_->typed().size.remove(' ').toStdString()),
          .pixel = frame_->typed().pixel,
          .givesWay = true};
}

}  // namespace clferry
