#pragma once

#include "ui/widgets/fields.hpp"

class QToolButton;

namespace clferry {

/// The phantom with its size and pixel type, or the user's image, which brings its own.
class FrameFields : public QObject {
 public:
  FrameFields(OnChange onChange, const std::function<void()>& askForImage);
  void addTo(QFormLayout& form) const;

  void useImage(const QString& path, Shape shape);
  /// Of the user's image, while that is the chosen frame.
  [[nodiscard]] std::optional<Shape> imageShape() const;
  void disableWhatIsLacking(const DeviceInfo& device) const;

  void read(Choices& choices) const;
  /// Goes back to the phantom. An image is chosen through `useImage`, once it has been read.
  void write(const Choices& choices);

 private:
  void showSource();

  OnChange onChange_;
  QComboBox* source_ = comboBox("frame", {"Phantom"});
  QToolButton* open_;
  QComboBox* size_ =
      comboBox("size", {"512×512", "1024×1024", "1920×1080", "2000×2000", "3840×2160", "4096×4096",
                        "8192×8192", "64..2048", "256..8192"});
  QComboBox* pixel_ = comboBox("pixel");
  Shape imageShape_;
  /// The phantom's settings, while the fields show the image's.
  std::optional<std::pair<QString, PixelType>> phantom_;
};

}  // namespace clferry
