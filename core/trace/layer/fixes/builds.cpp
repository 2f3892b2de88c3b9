// The fix `builds`. When a source is built for the second time in a context, the layer builds a
// twin of its own instead. That program and all later ones stay unbuilt, and take their kernels and
// their answers from the twin. A program that never repeats a build is left as it is.

#include "core/trace/layer/common/hashes.hpp"
#include "core/trace/layer/common/kernels.hpp"
#include "core/trace/layer/common/owned.hpp"
#include "core/trace/layer/common/per_context.hpp"
#include "core/trace/layer/common/queries.hpp"
#include "core/trace/layer/fixes/fix.hpp"

namespace clferry::layer::builds {
namespace {

constexpr std::size_t mostTwins = 64;
constexpr std::size_t mostSources = 4096;
/// In nanoseconds. Finding the twin of a shorter build would save nothing.
constexpr std::uint64_t shortestBuild = 200'000;

/// Of one context, by `hashOfBuild`. The lock guards them.
struct Builds {
  explicit Builds(cl_context) {}

  using All = std::map<std::uint64_t, Owned<cl_program>>;
  All all;  ///< Null after the first build.
  std::size_t twins = 0;
};

/// One that was made from source. Each kernel of a twin counts as a reference to it.
struct Program {
  bool untouched = true;
  Owned<cl_program> twin{};
  std::size_t kernels = 0;
};
using Programs = Handles<cl_program, Program>;
/// The program that a twin's kernel seems to belong to.
using Parents = Handles<cl_kernel, Owned<cl_program>>;

Table& driver() { return shared<Table, Builds>(); }
FixRun& run() { return shared<FixRun, Builds>(); }

std::atomic<bool>& anyTwin() { return shared<std::atomic<bool>, Builds>(); }

Owned<cl_program> twinOf(cl_program program) {
  return anyTwin() ? shared<Programs>().find(program).twin : nullptr;
}

/// Before a build or a compilation. None if kernels forbid it, or else whether it is the first.
std::optional<bool> beginBuild(cl_program handle) {
  Owned<cl_program> earlier;
  const Lock lock;
  Program* program = shared<Programs>().find(lock, handle);
  if (program == nullptr) return false;
  if (program->kernels > 0) return std::nullopt;
  earlier = std::move(program->twin);
  return std::exchange(program->untouched, false);
}

Owned<cl_program> buildTwin(cl_context context, const std::string& source, const char* options) {
  const char* text = source.c_str();
  const auto twin = own(driver().clCreateProgramWithSource(context, 1, &text, nullptr, nullptr),
                        driver().clReleaseProgram);
  const bool built = twin && driver().clBuildProgram(twin.get(), 0, nullptr, options, nullptr,
                                                     nullptr) == CL_SUCCESS;
  return built ? twin : nullptr;
}

void remember(Builds& builds, std::uint64_t hash, Owned<cl_program> twin) {
  Builds::All forgotten;
  const Lock lock;
  if (builds.all.size() >= mostSources || builds.twins >= mostTwins) {
    std::swap(builds.all, forgotten);
    builds.twins = 0;
  }
  if (twin) ++builds.twins;
  if (Owned<cl_program>& known = builds.all[hash]; !known) std::swap(known, twin);
}

cl_int build(cl_program handle, std::span<const cl_device_id> devices, const char* options,
             const std::function<cl_int()>& plain) {
  auto* context = infoOf<cl_context>(driver().clGetProgramInfo, handle, CL_PROGRAM_CONTEXT);
  const auto builds = PerContext<Builds>::of(context);
  const auto all = listOf<cl_device_id>(driver().clGetContextInfo, context, CL_CONTEXT_DEVICES);
  const std::string words = options == nullptr ? "" : options;
  if (!builds || (!devices.empty() && !std::ranges::equal(devices, all)) || asksForLanguage2(words))
    return plain();
  const std::string source = textOf(driver().clGetProgramInfo, handle, CL_PROGRAM_SOURCE);
  const std::uint64_t hash = hashOfBuild(source, words);
  if (hash == 0) return plain();

  std::optional<Owned<cl_program>> known;
  if (const Lock lock; builds->all.contains(hash)) known = builds->all.at(hash);
  if (!known) {
    const std::uint64_t start = now();
    const cl_int error = plain();
    if (error == CL_SUCCESS && (run().forced() || now() - start >= shortestBuild))
      remember(*builds, hash, nullptr);
    return error;
  }
  Owned<cl_program> twin = *known ? *known : buildTwin(context, source, options);
  if (!twin) return plain();
  anyTwin() = true;
  *known ? run().count(source.size()) : remember(*builds, hash, twin);
  const Lock lock;
  if (Program* program = shared<Programs>().find(lock, handle)) std::swap(program->twin, twin);
  return CL_SUCCESS;
}

void countKernels(cl_program handle, bool more) {
  const Lock lock;
  if (Program* program = shared<Programs>().find(lock, handle))
    more ? ++program->kernels : --program->kernels;
}

/// A kernel keeps its program alive.
Owned<cl_program> parentFor(cl_program handle) {
  if (!twinOf(handle)) return nullptr;
  shared<Programs>().retain(handle);
  countKernels(handle, true);
  driver().clRetainProgram(handle);
  return {handle, [](cl_program parent) {
            countKernels(parent, false);
            shared<Programs>().release(parent);
            driver().clReleaseProgram(parent);
          }};
}

void reuseInBuilds(Table& table) {
  wrap<&Table::clCreateProgramWithSource>(table, [](auto next, auto... arguments) {
    cl_program made = next(arguments...);
    if (made != nullptr) shared<Programs>().add(made, {});
    return made;
  });
  followReferences<Programs, &Table::clRetainProgram, &Table::clReleaseProgram>(table);
  wrap<&Table::clBuildProgram>(
      table,
      [](auto next, cl_program program, cl_uint count, const cl_device_id* devices,
         const char* options, auto callback, void* data) -> cl_int {
        const auto first = beginBuild(program);
        if (!first) return CL_INVALID_OPERATION;
        const auto plain = [&] { return next(program, count, devices, options, callback, data); };
        const bool simple =
            callback == nullptr && data == nullptr && (count == 0) == (devices == nullptr);
        return *first && simple ? build(program, listAt(devices, count), options, std::cref(plain))
                                : plain();
      });
  wrap<&Table::clCompileProgram>(table, [](auto next, cl_program program, auto... rest) -> cl_int {
    return beginBuild(program) ? next(program, rest...) : CL_INVALID_OPERATION;
  });
}

void answerFromTwins(Table& table) {
  wrap<&Table::clCreateKernel, &Table::clCreateKernelsInProgram, &Table::clGetProgramBuildInfo>(
      table, [](auto next, cl_program program, auto... rest) {
        const auto twin = twinOf(program);
        return next(twin ? twin.get() : program, rest...);
      });
  wrap<&Table::clGetProgramInfo>(
      table, [](auto next, cl_program program, cl_program_info which, auto... rest) {
        const auto twin = which == CL_PROGRAM_REFERENCE_COUNT ? nullptr : twinOf(program);
        return next(twin ? twin.get() : program, which, rest...);
      });
  followKernels<Parents>(table, [](cl_program program, cl_kernel) { return parentFor(program); });
  wrap<&Table::clGetKernelInfo>(table, [](auto next, cl_kernel kernel, cl_kernel_info which,
                                          std::size_t room, void* value, std::size_t* size) {
    const cl_int error = next(kernel, which, room, value, size);
    if (which != CL_KERNEL_PROGRAM || error != CL_SUCCESS) return error;
    if (const auto parent = shared<Parents>().find(kernel))
      changeAnswer(value, [&](cl_ulong) { return addressOf(parent.get()); });
    return error;
  });
}

}  // namespace
}  // namespace clferry::layer::builds

void clferry::layer::reuseBuilds(Table& table, FixRun run) {
  builds::driver() = table;
  builds::run() = run;
  PerContext<builds::Builds>::follow(table);
  builds::reuseInBuilds(table);
  builds::answerFromTwins(table);
}
