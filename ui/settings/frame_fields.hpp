#pragma once

#include <QObject>
#include <optional>

#include "core/model/device.hpp"
#include "core/model/frames/frame.hpp"

class QComboBox;
class QFormLayout;
class QToolButton;

namespace clferry {

/// The rows of a form that say which frame: one that is given by its size and pixel type, or the
/// user's image, which brings its own.
class FrameFields : public QObject {
  Q_OBJECT

 public:
  /// What the fields hold for a frame that is no image.
  struct Typed {
    QString size;
    PixelType pixel = PixelType::f32;
  };

  /// `typedName` is what such a frame is called.
  FrameFields(const QString& typedName, const QStringList& sizes, const QString& sizeTip);
  void addTo(QFormLayout& form) const;

  /// Offers the image in place of an earlier one, and chooses it.
  void useImage(const QString& path, const Frame& image);
  /// Goes back from the image to a typed frame.
  void setTyped(const Typed& typed);
  void disableWhatIsLacking(const DeviceInfo& device) const;

  [[nodiscard]] Typed typed() const;
  // Empty unless the image is chosen.
  [[nodiscard]] QString imagePath() const;
  [[nodiscard]] Frame image() const { return setAside_ ? image_ : Frame(); }

 Q_SIGNALS:
  void imageAsked();
  void changed();

 private:
  void showSource();
  void show(const Typed& typed);

  QComboBox* source_;
  QToolButton* open_;
  QComboBox* size_;
  QComboBox* pixel_;
  Frame image_;
  std::optional<Typed> setAside_;  ///< While the fields show the image's size and pixel type.
};

}  // namespace clferry
