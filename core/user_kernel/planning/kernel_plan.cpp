#include "core/user_kernel/planning/kernel_plan.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/host.hpp"
#include "core/user_kernel/description/argument_values.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/planning/binding.hpp"
#include "core/user_kernel/planning/configurations.hpp"
#include "core/user_kernel/planning/fixed_size.hpp"
#include "core/user_kernel/reading/description_toml.hpp"

namespace clferry::user {
namespace {

void checkUsed(const Description& description) {
  for (const Buffer& buffer : description.buffers) {
    const auto uses = [&](const Launch& launch) {
      return std::ranges::count(launch.arguments, buffer.name, &Argument::value) > 0;
    };
    if (std::ranges::any_of(description.launches, uses) ||
        std::ranges::any_of(description.reference, uses))
      continue;
    throw InputError(fmt::format(
        "no kernel is given the buffer '{}'; pass it as an argument, or take it out", buffer.name));
  }
}

/// Only scratch may differ in size from one configuration to another.
void checkSizes(const Description& description, Shape frame, const Configuration& configuration,
                const DeviceInfo& device) {
  Bytes total = 0;
  for (const Buffer& buffer : description.buffers) {
    const bool own = buffer.holds == Holds::scratch;
    const Bytes bytes =
        extentOf(buffer, own ? namesFor(frame.size, configuration) : namesFor(frame.size)).bytes();
    total += bytes;
    const bool likeFrame = buffer.holds == Holds::frame || buffer.start == Start::frame ||
                           buffer.expect == Expect::frame || buffer.expect == Expect::transpose;
    if (likeFrame && bytes != frame.bytes()) {
      throw InputError(fmt::format(
          "'{}' must hold the {} frame, which takes {}, and has {}; change its size or its type",
          buffer.name, describe(frame), formatBytes(frame.bytes()), formatBytes(bytes)));
    }
  }
  // A check holds the buffers twice on the device, and several copies of each result on the host.
  const Bytes room = std::min(device.globalMemory / 2, thisMachine().memory / 6);
  if (total <= room) return;
  throw InputError(fmt::format(
      "the kernel's buffers take {}, and there is room to check {}; choose a smaller frame",
      formatBytes(total), formatBytes(room)));
}

void checkArgument(const Argument& argument, const Names& names) {
  try {
    if (argument.parameter.kind == ArgumentKind::value) bytesOf(argument, names);
    if (argument.parameter.kind == ArgumentKind::local) evaluateCount(argument.value, names);
    if (argument.parameter.kind == ArgumentKind::sampler) parseSampler(argument.value);
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("in the argument '{}', {}", argument.parameter.name, error.what()));
  }
}

/// So that a slip in an expression is a bad file, and not a failure of every row.
void checkLaunches(const Description& description, Size frame, Configuration configuration) {
  if (configuration.local.empty()) configuration.local = {1};
  for (const auto* launches : {&description.launches, &description.reference}) {
    for (const Launch& launch : *launches) {
      if (!launch.offset.empty() && launch.offset.size() != launch.range.size())
        throw InputError(
            fmt::format("the offset of '{}' needs as many entries as its range", launch.kernel));
      try {
        const Geometry geometry = geometryOf(launch, description, configuration, frame);
        for (const Argument& argument : launch.arguments) checkArgument(argument, geometry.names);
      } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): that row will say so.
      }
    }
  }
}

/// Where the user lists local sizes, a required one gives way if nothing can depend on it. It is
/// then the baseline.
void freeRequiredGroup(KernelFile& file, std::span<Signature> kernels) {
  Description& description = file.description;
  Launch& launch = description.launches.front();
  if (file.locals.empty() || description.launches.size() > 1 || !launch.requiresGroup ||
      !launch.local.empty() || knowsItsGroup(launch, description))
    return;
  freeGroupOf(launch, description.source);
  if (launch.requiresGroup) return;
  Signature& signature = *std::ranges::find(kernels, launch.kernel, &Signature::name);
  const Configuration required{std::exchange(signature.requiredGroup, {})};
  if (file.baseline.empty()) file.baseline = localOf(required);
}

bool hangsEveryWay(const Run& run) {
  std::vector<std::vector<Define>> sets;
  std::size_t hung = 0;
  for (std::size_t i = 0; i < run.records().size(); ++i) {
    const auto& configuration = run.plan().cases[i].configuration;
    const Record& record = run.records()[i];
    if (!configuration) continue;
    if (record.cold) return false;
    if (std::ranges::count(sets, configuration->defines) == 0)
      sets.push_back(configuration->defines);
    hung += record.end && record.end->outcome == Outcome::timedOut ? 1U : 0U;
  }
  return !sets.empty() && hung > sets.size();
}

}  // namespace

void checkRanges(const KernelFile& file, const FrameChoice& choice) {
  const auto bringsItsOwnSize = [](const Buffer& buffer) {
    return buffer.holds == Holds::frame && buffer.start == Start::data;
  };
  if (std::ranges::any_of(file.description.buffers, bringsItsOwnSize)) return;
  for (const Launch& launch : file.description.launches)
    checkRange(knownSides(launch.range, namesFor(frameSizeFor(file, choice))));
}

PreparedKernel prepare(KernelFile file, std::span<const Signature> kernels, FrameChoice choice) {
  bindArguments(file, kernels, frameSizeFor(file, choice));
  checkBound(file);
  checkUsed(file.description);
  std::vector signatures(kernels.begin(), kernels.end());
  freeRequiredGroup(file, signatures);
  const FrameChoice frame = settleFrame(file, std::move(choice));
  Data data = readData(file, frame.size.value());
  file.description.fixedSize = file.description.fixedSize || isTiedTo(frame.size.value(), file);
  return {std::move(file), {frame.size.value(), frame.pixel.value()},
          frame.image,     frame.imageName,
          std::move(data), std::move(signatures)};
}

std::string draftOf(KernelFile file, std::span<const Signature> kernels, FrameChoice choice,
                    const QString& path) {
  bindArguments(file, kernels, frameSizeFor(file, choice));
  if ((choice.size && !choice.givesWay) || file.description.fixedSize)
    file.size = frameSizeFor(file, choice);
  readData(file, settleFrame(file, std::move(choice)).size.value());
  return descriptionText(
      file, path,
      "How clferry runs this kernel. Sizes and values may be expressions of width and height.");
}

BenchmarkInfo infoOf(const Description& description) {
  return {.key = "kernel/" + description.name,
          .label = "Your kernel",
          .sentence = "Run your kernel on buffers that are already on the device",
          .job = "Kernel " + description.name,
          .work = "kernel",
          .volumes = Volumes::too};
}

Plan tuningPlan(const PreparedKernel& kernel, Conditions conditions, const Catalog& catalog,
                const DeviceInfo& device) {
  const Description& description = kernel.file.description;
  const std::vector configurations = configurationsOf(kernel.file, kernel.shape.size, device);
  checkLaunches(description, kernel.shape.size, configurations.front());
  checkSizes(description, kernel.shape, configurations.front(), device);

  const bool rivalled = !kernel.file.rivals.empty();
  Request request{rivalled ? kernel.file.rivals : std::vector<std::string>{"copy/enqueue"}};
  request.conditions = std::move(conditions);
  request.useImage(kernel.imageName, kernel.shape);
  Plan plan = makePlan(request, catalog, device, thisMachine().memory);
  plan.kernel = description;
  BenchmarkInfo info = infoOf(description);
  if (rivalled) info.job = plan.cases.front().benchmark.jobTitle();
  if (!rivalled) plan.cases.front().role = Role::reference;
  std::vector<Case> own;
  for (const Configuration& configuration : configurations) {
    info.label = labelOf(configuration, description);
    own.push_back({info, {kernel.shape}, Role::chosen, configuration});
  }
  plan.cases.insert(plan.cases.begin(), own.begin(), own.end());
  return plan;
}

Job tuningJob(std::vector<Plan> plans, const PreparedKernel& kernel) {
  Job job = jobOf(std::move(plans), kernel.image);
  job.outOfTime = hangsEveryWay;
  job.data = kernel.data;
  return job;
}

}  // namespace clferry::user
