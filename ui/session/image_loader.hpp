#pragma once

#include <QObject>
#include <QPointer>
#include <stop_token>

#include "core/images/raw_image.hpp"

class QProgressDialog;

namespace clferry {

class TaskQueue;

/// A file, and how to read it.
struct ImageSource {
  QString path;
  std::optional<RawLayout> layout{};
  std::optional<Slices> slices{};
  std::optional<PixelType> pixel{};
};

/// Reads one image at a time off the window's thread. A slow one shows its progress, with Cancel.
/// What is wrong with a file comes out as the queue's `problem`.
class ImageLoader : public QObject {
  Q_OBJECT

 public:
  explicit ImageLoader(TaskQueue& tasks) : tasks_(&tasks) {}
  ~ImageLoader() override { stop_.request_stop(); }
  Q_DISABLE_COPY_MOVE(ImageLoader)

  /// Gives up the one before.
  void load(const ImageSource& source, QWidget* window);
  void cancel();
  [[nodiscard]] bool loading() const { return loading_; }

 Q_SIGNALS:
  void loaded(const clferry::ImageSource& source, const clferry::LoadedImage& image);
  /// It has begun, or has ended in any way.
  void loadingChanged();

 private:
  TaskQueue* tasks_;
  std::stop_source stop_;
  QPointer<QProgressDialog> dialog_;
  bool loading_ = false;
};

}  // namespace clferry
