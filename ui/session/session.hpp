#pragma once

#include <QAction>

#include "core/devices/device_scan.hpp"
#include "core/run/supervisor/plan_runner.hpp"
#include "ui/session/device_fields.hpp"
#include "ui/session/frame_fields.hpp"
#include "ui/session/kernel_choice.hpp"
#include "ui/session/task_queue.hpp"

namespace clferry {

class Page;

/// What the window's pages share: the devices, the chosen device, frame and kernel, the background
/// tasks, and the one measurement that may go on at a time.
class Session : public QObject {
  Q_OBJECT

 public:
  explicit Session(QString worker);

  /// Asks a worker for its benchmarks and devices, and returns at once.
  void scanDevices();
  /// Hands `start` a PlanRunner or the like to connect to and to start, unless `canRun` is false.
  /// What it throws for bad input comes out as the task queue's `problem`.
  template <std::derived_from<Measurement> Runner>
  void run(const Page& page, const std::function<void(Runner&)>& start) {
    auto runner = std::make_unique<Runner>(worker_);
    Runner& own = *runner;
    follow(page, std::move(runner), [&] { start(own); });
  }
  void stop();

  // Both are empty until the first scan ends.
  [[nodiscard]] const Catalog& catalog() const { return found_.catalog; }
  [[nodiscard]] const Inventory& inventory() const { return found_.inventory; }

  [[nodiscard]] bool scanning() const { return scanning_; }
  [[nodiscard]] bool loading() const { return frame_.loader().loading(); }
  [[nodiscard]] bool running() const { return runner_ != nullptr; }
  [[nodiscard]] bool canRun() const;
  /// The page that is measuring, or null.
  [[nodiscard]] const Page* runningPage() const { return running() ? runningPage_ : nullptr; }

  [[nodiscard]] DeviceFields& devices() { return devices_; }
  [[nodiscard]] FrameFields& frame() { return frame_; }
  [[nodiscard]] KernelChoice& kernel() { return kernel_; }
  [[nodiscard]] TaskQueue& tasks() { return tasks_; }
  /// While it is checked, the page fills the screen, with large text.
  [[nodiscard]] QAction& presentAction() { return present_; }

 Q_SIGNALS:
  void scanStarted();
  void scanned();
  void runningChanged(bool running);
  /// After any of those three, and as the reading of an image begins or ends.
  void stateChanged();
  void progressed(const clferry::JobProgress& progress);
  /// A page has made a file that another is to open.
  void openingWanted(const QString& path);
  /// By its name in the side bar.
  void pageWanted(const QString& name);

 private:
  void follow(const Page& page, std::unique_ptr<Measurement> runner, const TaskQueue::Task& start);

  QString worker_;
  std::unique_ptr<DeviceScan> scan_;
  ScanResult found_;
  bool scanning_ = false;
  std::unique_ptr<Measurement> runner_;
  const Page* runningPage_ = nullptr;
  QAction present_{"&Present"};
  TaskQueue tasks_;
  DeviceFields devices_;
  FrameFields frame_{tasks_};
  KernelChoice kernel_{frame_};
};

}  // namespace clferry
