#include "core/user_kernel/running/kernel_runner.hpp"

namespace clferry::user {

void KernelRunner::buildAndStart(const KernelFile& file, const DeviceInfo& device, MakeJob makeJob,
                                 Supervisor::Pictures pictures) {
  builder_ = std::make_unique<KernelBuilder>(worker_, file, device, defaultTimeout);
  connect(builder_.get(), &KernelBuilder::finished, this,
          [this, file, makeJob = std::move(makeJob), pictures](const BuildReport& report) {
            builder_.release()->deleteLater();
            Q_EMIT built(report);
            try {
              if (!report.built) throw InputError(whyUnbuilt(file, report));
              if (auto job = makeJob(report.kernels)) start(std::move(*job), pictures);
            } catch (const InputError& error) {
              Q_EMIT failed(error);
            }
            if (!running()) Q_EMIT finished();
          });
}

void KernelRunner::stop() {
  if (!builder_) return PlanRunner::stop();
  builder_.reset();
  Q_EMIT finished();
}

JobProgress KernelRunner::progress() const {
  return runs().empty() ? JobProgress{0, "Building your kernel"} : PlanRunner::progress();
}

}  // namespace clferry::user
