#pragma once

#include "core/run/supervisor/job.hpp"
#include "core/user_kernel/description/signature.hpp"
#include "core/user_kernel/planning/buffer_data.hpp"

// From a kernel's file to what a worker runs. All of these throw InputError.
namespace clferry::user {

/// A kernel that is ready to run on one frame.
struct PreparedKernel {
  KernelFile file;
  Shape shape;
  Frame image;  ///< Empty for the phantom.
  ImageName imageName;
  Data data;
  std::vector<Signature> signatures;
};

/// Refuses a range that the frame alone makes too large, without the wait for a compiler.
void checkRanges(const KernelFile& file, const FrameChoice& choice);

PreparedKernel prepare(KernelFile file, std::span<const Signature> kernels, FrameChoice choice);

/// The text of a first description, to be saved at `path`. It shows what could not be bound.
std::string draftOf(KernelFile file, std::span<const Signature> kernels, FrameChoice choice,
                    const QString& path);

/// What stands for the user's kernel in a plan.
BenchmarkInfo infoOf(const Description& description);

/// A case for each configuration, then the rivals, then the copies that set the limit.
Plan tuningPlan(const PreparedKernel& kernel, Conditions conditions, const Catalog& catalog,
                const DeviceInfo& device);

/// It gives up on a plan once every set of defines, and one more configuration, has hung, and none
/// has run.
Job tuningJob(std::vector<Plan> plans, const PreparedKernel& kernel);

}  // namespace clferry::user
