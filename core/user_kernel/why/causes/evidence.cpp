#include "core/user_kernel/why/causes/evidence.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry::user {
namespace {

std::uint64_t productOf(std::span<const std::size_t> sides) {
  return std::reduce(sides.begin(), sides.end(), std::uint64_t{1}, std::multiplies());
}

bool isDouble(const std::optional<Element>& type, const std::optional<StructLayout>& structure) {
  return (type && type->scalar == Scalar::f64) ||
         (structure &&
          std::ranges::count(structure->fields, Scalar::f64, &StructField::scalar) > 0);
}

}  // namespace

double ratioOf(std::uint64_t count, std::uint64_t per) {
  return per == 0 ? 0 : static_cast<double>(count) / static_cast<double>(per);
}

std::uint64_t roundedRatio(std::uint64_t count, std::uint64_t per) {
  return per == 0 ? 0 : (count + per / 2) / per;
}

KernelFacts factsOf(const Description& description, const Configuration& configuration, Size frame,
                    const DeviceInfo& device) {
  KernelFacts facts{.cores = device.computeUnits};
  // Oclgrind ignores this option, with which a device's compiler makes floats of the literals.
  facts.meansDoubles = description.options.find("-cl-single-precision") != std::string::npos;
  for (const Buffer& buffer : description.buffers) {
    const Extent extent = extentOf(buffer, namesFor(frame, configuration));
    if (extent.size().rows() > 1) facts.rowBytes.push_back(extent.rowBytes());
    facts.elements =
        std::max<std::uint64_t>(facts.elements, extent.bytes() / extent.structure.bytes);
    facts.meansDoubles = facts.meansDoubles || isDouble(buffer.type, buffer.structure);
  }
  return facts;
}

std::uint64_t Evidence::items() const { return productOf(counts.range); }

std::uint64_t Evidence::groupItems() const { return productOf(counts.local); }

std::uint64_t Evidence::slots() const {
  return std::transform_reduce(counts.lines.begin(), counts.lines.end(), std::uint64_t{},
                               std::plus(), std::mem_fn(&LineCounts::slots));
}

std::uint64_t Evidence::setsOfNeighbours() const {
  return counts.sampledGroups * divideUp(groupItems(), model::neighbours);
}

double Evidence::perItem(std::uint64_t count) const { return ratioOf(count, counts.sampledItems); }

std::uint64_t Evidence::sum(Space space, std::uint64_t AccessCounts::* count) const {
  std::uint64_t total = 0;
  for (const AccessCounts& each : counts.accesses) total += each.space == space ? each.*count : 0;
  return total;
}

const AccessCounts* Evidence::busiest(const BufferCounts& buffer, AccessKind kind) const {
  const AccessCounts* most = nullptr;
  for (const AccessCounts& each : counts.accesses) {
    const bool own = each.buffer == buffer.name && each.space == buffer.space && each.kind == kind;
    if (own && (most == nullptr || each.accesses > most->accesses)) most = &each;
  }
  return most;
}

bool Evidence::isRows(std::int64_t bytes) const {
  const auto distance = static_cast<Bytes>(std::abs(bytes));
  return std::ranges::any_of(facts.rowBytes, [distance](Bytes row) {
    return distance >= row && distance % row == 0 && distance / row <= 32;
  });
}

bool Evidence::turnsTheFrame(const AccessCounts& access) const {
  return isRows(access.stride) && std::ranges::any_of(counts.accesses, [&](const auto& other) {
           return other.space == Space::global && other.kind != access.kind &&
                  other.kind != AccessKind::atomic && 2 * other.bytes >= access.bytes &&
                  other.stride != 0 && !isRows(other.stride);
         });
}

KernelCauses applyRules(std::span<const CauseRule> rules, std::span<const LaunchCounts> launches,
                        const KernelFacts& facts) {
  const auto scaleOf = [](const LaunchCounts& each) {
    return ratioOf(each.groups, each.sampledGroups);
  };
  const auto workOf = [&](const LaunchCounts& each) {
    return static_cast<double>(Evidence{each, facts}.slots()) * scaleOf(each);
  };
  double allWork = 0;
  for (const LaunchCounts& launch : launches) allWork += workOf(launch);
  std::multimap<double, KernelCause, std::greater<>> byWeight;
  for (const LaunchCounts& launch : launches) {
    // Such as the one group that ends a reduction.
    if (workOf(launch) < allWork / 50) continue;
    KernelCauses found;
    for (const CauseRule rule : rules) rule({launch, facts}, found);
    for (KernelCause& cause : found) {
      cause.weight *= scaleOf(launch);
      byWeight.emplace(cause.weight, cause);
    }
  }
  KernelCauses causes;
  for (const auto& entry : byWeight) {
    const auto same = [&](const KernelCause& other) {
      return other.kind == entry.second.kind && other.at == entry.second.at;
    };
    if (std::ranges::none_of(causes, same)) causes.push_back(entry.second);
  }
  return causes;
}

std::string lineDoes(const AccessCounts& access) {
  return fmt::format("Line {} {}", access.at.line,
                     names("reads", "writes", "updates").at(static_cast<std::size_t>(access.kind)));
}

std::string whyResource(std::string_view name) {
  return textOf(":/why/" + QString::fromUtf8(name.data(), std::ssize(name))).toStdString();
}

}  // namespace clferry::user
