#pragma once

#include <QObject>
#include <optional>

#include "core/base/device.hpp"
#include "core/run/plan.hpp"
#include "core/storage/privacy.hpp"
#include "ui/session/image_loader.hpp"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QToolButton;

namespace clferry {

class TaskQueue;

/// The rows of a form that say which frame: the phantom, with a size and a pixel type, or the
/// user's image, which brings its own, and may have slices to choose from. What is wrong with a
/// file comes out as the queue's `problem`.
class FrameFields : public QObject {
  Q_OBJECT

 public:
  /// What the fields hold for a frame that is no image.
  struct Typed {
    QString size;
    PixelType pixel = PixelType::f32;
  };

  explicit FrameFields(TaskQueue& tasks);
  void addTo(QFormLayout& form);

  void askForImage();
  void askForSeries();
  /// Offers the image in place of an earlier one, and chooses it once it is read. Asks how raw data
  /// is laid out.
  void openImage(const QString& path);
  /// Goes back from the image to a typed frame.
  void setTyped(const Typed& typed);
  void disableWhatIsLacking(const DeviceInfo& device) const;

  [[nodiscard]] Typed typed() const;
  // Empty unless the image is chosen.
  [[nodiscard]] Frame image() const { return setAside_ ? image_.frame : Frame(); }
  [[nodiscard]] ImageName imageName() const;
  [[nodiscard]] Calibration calibration() const {
    return setAside_ ? image_.calibration : Calibration();
  }

  /// Empty also for a private or a medical file.
  [[nodiscard]] QString pathToRemember() const;
  /// For the other files that go into a run with this frame.
  [[nodiscard]] Privacy privacy() const;

  [[nodiscard]] const ImageLoader& loader() const { return loader_; }

 Q_SIGNALS:
  void changed();

 private:
  void takeImage(const ImageSource& source, const LoadedImage& image);
  /// With the slices and the pixel type that the fields now have.
  void readAgain(std::optional<PixelType> pixel);
  void showSource();
  void showImageFields();
  /// Of what is loaded.
  [[nodiscard]] QString slicesText() const;
  void show(const Typed& typed);

  TaskQueue* tasks_;
  QComboBox* source_;
  QToolButton* open_;
  QComboBox* size_;
  QComboBox* pixel_;
  QComboBox* slices_;
  QCheckBox* private_;
  QFormLayout* form_ = nullptr;
  ImageLoader loader_{*tasks_};
  ImageSource from_;
  LoadedImage image_;
  bool medical_ = false;
  std::optional<RawLayout> lastLayout_;
  std::optional<Typed> setAside_;  ///< While the fields show the image's size and pixel type.
};

}  // namespace clferry
