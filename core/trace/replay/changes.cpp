#include "core/trace/replay/changes.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry::trace {
namespace {

using tuning::Change;
using tuning::Sizes;
using Is = tuning::SavedArgument::Is;

constexpr const char* swappingAxes =
    "#define get_global_id(axis) get_global_id((axis) < 2 ? 1 - (axis) : (axis))\n"
    "#define get_global_size(axis) get_global_size((axis) < 2 ? 1 - (axis) : (axis))\n";

bool mentions(const tuning::SavedLaunch& launch, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return launch.source.find(word) != std::string::npos; });
}

std::size_t itemsOf(const Sizes& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies());
}

std::uint64_t wholeNumberIn(const std::string& bytes) {
  std::uint64_t number = 0;
  std::memcpy(&number, bytes.data(), std::min(bytes.size(), sizeof number));
  return number;
}

/// Work-items that cooperate may race in another group, and give the right bits only by luck.
bool mayCooperate(Bench& bench) {
  const tuning::SavedLaunch& launch = bench.launch();
  const cl::Kernel& kernel = bench.kernelFor(bench.asWritten());
  const bool unknown =
      launch.source.empty() ||
      mentions(launch, {"barrier", "async_work_group", "work_group_a", "work_group_broadcast",
                        "work_group_reduce", "work_group_scan", "sub_group_", "#include \""});
  return kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(bench.device()) > 1 ||
         kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(bench.device())[0] != 0 ||
         (unknown && !launch.subject.shape.group.empty());
}

/// Each costs a CPU's driver a build, so they are few. The empty one lets the driver choose.
std::vector<Sizes> groupsFor(std::size_t dimensions, Bench& bench) {
  std::vector<Sizes> groups{{256}, {1024}, {64}};
  if (dimensions > 1) groups = {{32, 8}, {128, 1}, {16, 16}, {64, 4}, {8, 32}, {8, 8}};
  const std::size_t most = bench.kernelFor(bench.asWritten())
                               .getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(bench.device());
  std::erase_if(groups, [&](const Sizes& group) { return itemsOf(group) > most; });
  for (Sizes& group : groups) group.resize(dimensions, 1);
  groups.emplace_back();
  return groups;
}

bool divides(const Sizes& group, const Sizes& range) {
  return std::equal(group.begin(), group.end(), range.begin(),
                    [](std::size_t part, std::size_t whole) { return whole % part == 0; });
}

std::string inGroups(const Sizes& group) {
  return group.empty() ? "groups of the driver's choice"
                       : fmt::format("groups of {}", fmt::join(group, "×"));
}

/// A kernel that steps through its data by the size of its range is told how much there is.
std::set<std::size_t, std::greater<>> countsOfElements(const tuning::SavedLaunch& launch) {
  const Sizes& range = launch.subject.shape.range;
  const bool mayStep =
      launch.source.empty() || mentions(launch, {"get_global_size", "get_num_groups"});
  if (range.size() != 1 || !mayStep) return {};
  std::size_t largest = 0;
  for (const auto& [is, number, bytes] : launch.arguments)
    largest = std::max(largest, is == Is::buffer ? bytes.size() : 0);
  std::set<std::size_t, std::greater<>> counts;
  for (const auto& [is, number, bytes] : launch.arguments) {
    const std::uint64_t count = is == Is::value && bytes.size() <= 8 ? wholeNumberIn(bytes) : 0;
    if (count > range[0] && count <= largest && counts.size() < 2) counts.insert(count);
  }
  return counts;
}

std::string declarationOf(const cl::Kernel& kernel, cl_uint place) {
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(place);
  const char* qualifier = space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? "__global "
                          : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? "__constant "
                                                                    : "";
  return fmt::format("{}{} argument{}", qualifier,
                     kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(place), place);
}

}  // namespace

std::vector<Change> shapeChanges(Bench& bench) {
  const tuning::SavedLaunch& launch = bench.launch();
  const tuning::Shape& given = launch.subject.shape;
  const bool keepsGroup = mayCooperate(bench);
  const std::vector<Sizes> groups =
      keepsGroup ? std::vector<Sizes>{given.group} : groupsFor(given.range.size(), bench);
  std::vector<Change> changes;
  for (const std::size_t count : countsOfElements(launch)) {
    for (const std::size_t each : Sizes{1, 4}) {
      for (const Sizes& group : groups) {
        if (group.empty()) continue;
        const std::size_t items = ((count - 1) / (each * group[0]) + 1) * group[0];
        changes.push_back(
            {fmt::format("a work-item for {}, in {}",
                         each == 1 ? "each element" : "every 4 elements", inGroups(group)),
             {{items}, group}});
      }
    }
  }
  Sizes swapped = given.range;
  const bool swaps = !keepsGroup && swapped.size() > 1 && !launch.source.empty() &&
                     launch.subject.offset.empty() &&
                     !mentions(launch, {"get_local_", "get_group_id", "get_num_groups"});
  if (swaps) std::swap(swapped[0], swapped[1]);
  for (const Sizes& group : groups) {
    if (group != given.group && divides(group, given.range))
      changes.push_back({inGroups(group), {given.range, group}});
    if (swaps && divides(group, swapped))
      changes.push_back({"axes swapped, in " + inGroups(group), {swapped, group}, swappingAxes});
  }
  return changes;
}

std::optional<Change> withConstants(Change change, Bench& bench,
                                    std::span<const tuning::Assumption> assumptions) {
  const tuning::SavedLaunch& launch = bench.launch();
  const cl::Kernel& kernel = bench.kernelFor(bench.asWritten());
  // OpenCL leaves open what becomes of local memory in a kernel that another calls.
  if (launch.source.empty() ||
      kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(bench.device()) > 1 ||
      kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(bench.device())[0] != 0)
    return std::nullopt;
  const std::set<std::string> wholeTypes{"char", "uchar", "short", "ushort",
                                         "int",  "uint",  "long",  "ulong"};
  std::vector<std::string> declared;
  std::vector<std::string> passed;
  bool anyConstant = false;
  for (cl_uint place = 0; place < launch.arguments.size(); ++place) {
    const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(place);
    const auto assumed = std::ranges::find(assumptions, place, &tuning::Assumption::argument);
    const bool constant = assumed != assumptions.end() && wholeTypes.contains(type);
    anyConstant = anyConstant || constant;
    declared.push_back(declarationOf(kernel, place));
    passed.push_back(constant ? fmt::format("({}){}UL", type, wholeNumberIn(assumed->bytes))
                              : fmt::format("argument{}", place));
  }
  if (!anyConstant) return std::nullopt;
  change.words += change.words.empty() ? "arguments as constants" : ", with arguments as constants";
  change.after =
      fmt::format("__kernel void {}({}) {{\n  {}({});\n}}\n", tuning::wrapperKernel,
                  fmt::join(declared, ", "), launch.subject.kernel, fmt::join(passed, ", "));
  return change;
}

}  // namespace clferry::trace
