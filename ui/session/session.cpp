#include "ui/session/session.hpp"

#include "core/storage/guard.hpp"

namespace clferry {

Session::Session(QString worker) : worker_(std::move(worker)) {
  guardInputs();
  connect(&frame_.loader(), &ImageLoader::loadingChanged, this, &Session::stateChanged);
  present_.setCheckable(true);
  present_.setToolTip("Full screen, with large text (F11)");
  present_.setShortcut(QKeySequence("F11"));
}

void Session::scanDevices() {
  scan_ = std::make_unique<DeviceScan>(worker_);
  connect(scan_.get(), &DeviceScan::finished, this, [this](const ScanResult& found) {
    found_ = found;
    // A window always has a device chosen, and has no use for old ones alone.
    if (!hasUsableDevice(found.inventory)) found_.inventory.devices.clear();
    scanning_ = false;
    devices_.setInventory(found_.inventory);
    Q_EMIT scanned();
    Q_EMIT stateChanged();
  });
  scanning_ = true;
  Q_EMIT scanStarted();
  Q_EMIT stateChanged();
}

bool Session::canRun() const {
  return !scanning_ && !running() && !loading() && !inventory().devices.empty();
}

void Session::follow(const Page& page, std::unique_ptr<Measurement> runner,
                     const TaskQueue::Task& start) {
  if (!canRun()) return;
  Q_EMIT tasks_.problemsOutdated();
  connect(runner.get(), &Measurement::failed, this,
          [this](const InputError& error) { tasks_.report(error.what()); });
  tasks_.attempt(start);
  if (!runner->running()) return;

  runner_ = std::move(runner);
  runningPage_ = &page;
  const auto tellProgress = [this] { Q_EMIT progressed(runner_->progress()); };
  const auto tellState = [this] {
    Q_EMIT runningChanged(running());
    Q_EMIT stateChanged();
  };
  const auto end = [this, tellState] {
    runner_.reset();
    tellState();
  };
  connect(runner_.get(), &Measurement::progressed, this, tellProgress);
  connect(runner_.get(), &Measurement::finished, this, end, Qt::QueuedConnection);
  tellState();
  tellProgress();
}

void Session::stop() {
  if (running()) runner_->stop();
}

}  // namespace clferry
