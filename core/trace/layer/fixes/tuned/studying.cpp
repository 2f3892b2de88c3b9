#include "core/trace/layer/fixes/tuned/studying.hpp"

#include <sstream>

#include "core/base/units.hpp"
#include "core/trace/layer/common/hashes.hpp"
#include "core/trace/layer/common/snapshots.hpp"

namespace clferry::layer::tuned {
namespace {

constexpr std::size_t mostOfOneKernel = 8;
constexpr Bytes mostSaved = Bytes{2} << 30;

enum class Made : std::uint8_t { nothing, buffer, other };

struct Study {
  std::map<void*, Made> objects;
  /// By the hash of their Subject: the first launch's arguments, but for those that have varied.
  std::map<std::uint64_t, std::vector<KernelArgument>> seen;
  std::map<std::string, std::size_t> subjectsOfKernel;
  std::atomic<Bytes> saved = 0;
};

Made whatIs(const KernelArgument& argument) {
  const Lock lock;
  const auto found = shared<Study>().objects.find(argument.as<void*>());
  return found == shared<Study>().objects.end() ? Made::nothing : found->second;
}

template <Made made, auto... entries>
void noteAs(Table& table) {
  wrap<entries...>(table, [](auto next, auto... arguments) {
    auto* handle = next(arguments...);
    const Lock lock;
    if (handle != nullptr) shared<Study>().objects[handle] = made;
    return handle;
  });
}

/// Each buffer, with the place of its first argument.
std::map<cl_mem, std::size_t> buffersAmong(std::span<const KernelArgument> arguments) {
  std::map<cl_mem, std::size_t> buffers;
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    require(arguments[place].size != 0, "it takes shared virtual memory");
    const Made made = whatIs(arguments[place]);
    require(made != Made::other, "it takes an image, a sampler or a pipe");
    if (made == Made::buffer) buffers.try_emplace(arguments[place].as<cl_mem>(), place);
  }
  for (const auto& [one, place] : buffers) {
    for (const auto& [other, itsPlace] : buffers)
      require(one == other || !shareBytes(driver(), one, other), "two of its buffers overlap");
  }
  return buffers;
}

std::vector<tuning::SavedArgument> savedFrom(const KernelLaunch& launch,
                                             std::span<const KernelArgument> arguments) {
  using Is = tuning::SavedArgument::Is;
  const auto buffers = buffersAmong(arguments);
  awaitTurnOf(driver(), launch);
  std::vector<tuning::SavedArgument> saved;
  for (const KernelArgument& given : arguments) {
    const auto buffer = buffers.find(given.as<cl_mem>());
    if (buffer == buffers.end()) {
      saved.push_back({given.bytes.empty() ? Is::room : Is::value, given.size, given.bytes});
    } else if (buffer->second < saved.size()) {
      saved.push_back({Is::earlierBuffer, buffer->second});
    } else {
      const MemoryInfo memory = memoryInfoOf(driver(), buffer->first);
      require((shared<Study>().saved += memory.bytes) <= mostSaved,
              "the buffers to save are over the limit of 2 GiB");
      saved.push_back({Is::buffer, 0, bytesIn(driver(), buffer->first, memory, launch.queue)});
    }
  }
  return saved;
}

/// Those that differ from the first launch's for the first time.
std::string newlyVaried(const Lock&, std::vector<KernelArgument>& first,
                        std::span<const KernelArgument> now) {
  std::string places;
  for (std::size_t place = 0; place < std::min(first.size(), now.size()); ++place) {
    if (first[place].size == 0 || first[place].bytes == now[place].bytes) continue;
    first[place] = {};
    places += std::to_string(place) + '\n';
  }
  return places;
}

bool holdTheSame(cl_mem one, cl_mem other, Bytes bytes, cl_command_queue queue) {
  const auto mapped = [&](cl_mem buffer) {
    void* start = driver().clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, bytes, 0,
                                              nullptr, nullptr, nullptr);
    require(start != nullptr, "the host may not read its buffers");
    return std::shared_ptr<void>(start, [=](void* place) {
      driver().clEnqueueUnmapMemObject(queue, buffer, place, 0, nullptr, nullptr);
      driver().clFinish(queue);
    });
  };
  return std::memcmp(mapped(one).get(), mapped(other).get(), bytes) == 0;
}

/// Gives each of the program's buffers with its copy, once the changed launch has run on those.
std::map<cl_mem, Owned<cl_mem>> runOnCopies(KernelLaunch launch, const Kernel& kernel,
                                            const tuning::Change& change) {
  std::vector<KernelArgument> arguments = Arguments::of(launch.kernel);
  const auto buffers = buffersAmong(arguments);
  awaitTurnOf(driver(), launch);
  std::map<cl_mem, Owned<cl_mem>> copies;
  for (const auto& [buffer, place] : buffers) {
    const MemoryInfo memory = memoryInfoOf(driver(), buffer);
    copies[buffer] = own(
        driver().clCreateBuffer(memory.context, CL_MEM_READ_WRITE, memory.bytes, nullptr, nullptr),
        driver().clReleaseMemObject);
    require(driver().clEnqueueCopyBuffer(launch.queue, buffer, copies[buffer].get(), 0, 0,
                                         memory.bytes, 0, nullptr, nullptr) == CL_SUCCESS,
            "there is no room for a copy");
  }
  for (KernelArgument& argument : arguments) {
    if (const auto found = copies.find(argument.as<cl_mem>()); found != copies.end()) {
      const void* copy = found->second.get();
      std::memcpy(argument.bytes.data(), static_cast<const void*>(&copy), sizeof copy);
    }
  }
  const auto twin = twinFor(change, launch.kernel, kernel, arguments);
  launch.waitList = {};
  require(twin && driver().clFinish(launch.queue) == CL_SUCCESS &&
              enqueue(launch, twin.get(), change.shape, nullptr) == CL_SUCCESS &&
              driver().clFinish(launch.queue) == CL_SUCCESS,
          "the changed launch failed");
  return copies;
}

}  // namespace

void followObjects(Table& table) {
  noteAs<Made::buffer, &Table::clCreateBuffer, &Table::clCreateSubBuffer,
         &Table::clCreateBufferWithProperties>(table);
  noteAs<Made::other, &Table::clCreateImage, &Table::clCreateImage2D, &Table::clCreateImage3D,
         &Table::clCreateImageWithProperties, &Table::clCreateSampler,
         &Table::clCreateSamplerWithProperties, &Table::clCreatePipe>(table);
}

void saveLaunch(const KernelLaunch& launch, const Kernel& kernel,
                const std::filesystem::path& folder) {
  tuning::SavedLaunch saved{subjectOf(launch, kernel)};
  std::ostringstream bytes;
  tuning::convey(bytes, std::as_const(saved.subject));
  const std::uint64_t hash = hashWith(0, bytes.view());
  const std::string start = folder / std::to_string(hash);
  const std::vector<KernelArgument> arguments = Arguments::of(launch.kernel);
  std::optional<std::string> varied;
  {
    const Lock lock;
    auto& study = shared<Study>();
    if (study.seen.contains(hash)) {
      varied = newlyVaried(lock, study.seen.at(hash), arguments);
    } else if (++study.subjectsOfKernel[kernel.name] <= mostOfOneKernel) {
      study.seen[hash] = arguments;
    } else {
      return;
    }
  }
  if (varied && !varied->empty()) std::ofstream(start + ".varies", std::ios::app) << *varied;
  // Another process may have this one.
  if (std::error_code ignored; varied || !std::filesystem::create_directory(start, ignored)) return;
  try {
    saved.arguments = savedFrom(launch, arguments);
    std::tie(saved.source, saved.binary, saved.options) =
        std::tie(kernel.code->source, kernel.code->binary, kernel.code->options);
  } catch (const std::exception& error) {
    saved.problem = error.what();
  }
  tuning::save(start + ".launch", saved);
}

const char* checkLaunch(const KernelLaunch& launch, const Kernel& kernel,
                        const tuning::Change& change, const std::function<bool()>& plain) {
  bool launched = false;
  try {
    const auto copies = runOnCopies(launch, kernel, change);
    launched = true;
    require(plain() && driver().clFinish(launch.queue) == CL_SUCCESS, "its launch failed");
    const bool alike = std::ranges::all_of(copies, [&](const auto& pair) {
      return holdTheSame(pair.first, pair.second.get(), memoryInfoOf(driver(), pair.first).bytes,
                         launch.queue);
    });
    return alike ? tuning::same : tuning::differs;
  } catch (const std::exception&) {
    if (!launched) plain();
    return tuning::unchecked;
  }
}

}  // namespace clferry::layer::tuned
