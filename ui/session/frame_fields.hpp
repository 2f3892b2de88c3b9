#pragma once

#include <QObject>
#include <optional>

#include "core/base/device.hpp"
#include "core/images/raw_image.hpp"

class QComboBox;
class QFormLayout;
class QToolButton;

namespace clferry {

class TaskQueue;

/// Whether the name ends as that of an image or of raw data does.
bool hasImageEnding(const QString& path);

/// The rows of a form that say which frame: the phantom, with a size and a pixel type, or the
/// user's image, which brings its own. What is wrong with a file comes out as the queue's
/// `problem`.
class FrameFields : public QObject {
  Q_OBJECT

 public:
  /// What the fields hold for a frame that is no image.
  struct Typed {
    QString size;
    PixelType pixel = PixelType::f32;
  };

  explicit FrameFields(TaskQueue& tasks);
  void addTo(QFormLayout& form) const;

  void askForImage();
  /// Offers the image in place of an earlier one, and chooses it. Asks how raw data is laid out.
  void openImage(const QString& path);
  /// Goes back from the image to a typed frame.
  void setTyped(const Typed& typed);
  void disableWhatIsLacking(const DeviceInfo& device) const;

  [[nodiscard]] Typed typed() const;
  // Empty unless the image is chosen.
  [[nodiscard]] QString imagePath() const;
  [[nodiscard]] Frame image() const { return setAside_ ? image_ : Frame(); }

 Q_SIGNALS:
  void changed();

 private:
  void readImageFile(const QString& path, std::optional<RawLayout> layout);
  void showSource();
  void show(const Typed& typed);

  TaskQueue* tasks_;
  QComboBox* source_;
  QToolButton* open_;
  QComboBox* size_;
  QComboBox* pixel_;
  Frame image_;
  std::optional<RawLayout> lastLayout_;
  std::optional<Typed> setAside_;  ///< While the fields show the image's size and pixel type.
};

}  // namespace clferry
