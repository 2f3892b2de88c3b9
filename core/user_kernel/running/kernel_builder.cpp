#include "core/user_kernel/running/kernel_builder.hpp"

#include <fmt/format.h>

#include "core/run/json.hpp"
#include "core/user_kernel/planning/configurations.hpp"

namespace clferry::user {

KernelBuilder::KernelBuilder(QString worker, const KernelFile& file, const DeviceInfo& device,
                             Nanos patience)
    : worker_(std::move(worker)),
      order_{device, file.description.source, file.description.options, defineSetsOf(file)},
      patience_(patience) {
  launch();
}

void KernelBuilder::launch() {
  process_ = std::make_unique<WorkerProcess>();
  connect(process_.get(), &WorkerProcess::sent, this, [this](const std::string& line) {
    try {
      take(decodeBuildReport(line));
    } catch (const std::invalid_argument& error) {
      process_->abandon({Outcome::error, std::string("the worker sent nonsense: ") + error.what()});
    }
  });
  // Queued, since the process object is replaced in response.
  connect(process_.get(), &WorkerProcess::ended, this, [this](const WorkerProcess::End& end) {
    QTimer::singleShot(0, this, [this, end] {
      take({false, "the driver's compiler failed: " + end.reason});
      if (!order_.sets.empty()) return launch();
      Q_EMIT finished(report_.value());
    });
  });
  process_->start(worker_, {"build"}, encode(order_) + '\n', patience_);
}

void KernelBuilder::take(BuildReport report) {
  if (order_.sets.empty()) return;
  const bool last = report.built || !report.ownDefine.empty();
  order_.sets.erase(order_.sets.begin(), last ? order_.sets.end() : order_.sets.begin() + 1);
  if (last || !report_) report_ = std::move(report);
}

BuildReport KernelBuilder::wait() {
  waitUntilFinished(*this);
  return report_.value();
}

std::string whyUnbuilt(const KernelFile& file, const BuildReport& report) {
  const bool starter = file.sourcePath.startsWith(':');
  const std::string source =
      (starter ? file.sourcePath.section('/', -1) : file.sourcePath).toStdString();
  if (!report.ownDefine.empty())
    return fmt::format("in '{}', {}", source, whyNotTunable(report.ownDefine));
  return fmt::format("'{}' does not build{}: {}", source,
                     defineSetsOf(file).size() > 1 ? " with any of its defines" : "",
                     firstErrorIn(report.log));
}

}  // namespace clferry::user
