#include "ui/session/image_loader.hpp"

#include <QFileInfo>
#include <QProgressDialog>
#include <QTimer>
#include <atomic>

#include "core/images/image_file.hpp"
#include "ui/session/task_queue.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

struct Cancelled : std::exception {};

/// What the two threads share.
struct Loading {
  std::atomic<double> done = 0;
  LoadedImage image;
  std::exception_ptr failure;
};

void readInto(Loading& loading, const ImageSource& source, const std::stop_token& stop) {
  const auto progress = [&](double done) {
    if (stop.stop_requested()) throw Cancelled();
    loading.done = done;
  };
  const ReadOptions options{source.slices, source.pixel, progress};
  try {
    loading.image = source.layout ? readRawImage(source.path, *source.layout, options)
                                  : readImage(source.path, options);
  } catch (...) {
    loading.failure = std::current_exception();
  }
}

}  // namespace

void ImageLoader::load(const ImageSource& source, QWidget* window) {
  constexpr int steps = 100;
  cancel();
  stop_ = {};
  loading_ = true;
  const auto shared = std::make_shared<Loading>();
  dialog_ = new QProgressDialog({}, "Cancel", 0, steps, window);
  dialog_->setLabel(plainLabel("loadingText", "Reading " + QFileInfo(source.path).fileName()));
  dialog_->setWindowTitle("Open Image");
  dialog_->setMinimumDuration(400);
  dialog_->setAutoReset(false);
  dialog_->setValue(0);
  connect(dialog_, &QProgressDialog::canceled, this, &ImageLoader::cancel);
  auto* ticks = new QTimer(dialog_);
  connect(ticks, &QTimer::timeout, dialog_,
          [dialog = dialog_, shared] { dialog->setValue(qRound(shared->done * steps)); });
  ticks->start(std::chrono::milliseconds(100));

  const std::stop_token stop = stop_.get_token();
  tasks_->start([=] { readInto(*shared, source, stop); },
                [=, this] {
                  if (stop.stop_requested()) return;
                  if (!shared->failure) Q_EMIT loaded(source, shared->image);
                  cancel();
                  if (shared->failure) std::rethrow_exception(shared->failure);
                });
  Q_EMIT loadingChanged();
}

void ImageLoader::cancel() {
  stop_.request_stop();
  if (dialog_ != nullptr) std::exchange(dialog_, nullptr)->deleteLater();
  if (std::exchange(loading_, false)) Q_EMIT loadingChanged();
}

}  // namespace clferry
