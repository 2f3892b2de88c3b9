#include "core/trace/layer/capture/capture.hpp"

#include <atomic>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iomanip>
#include <map>
#include <memory>
#include <set>
#include <sstream>

#include "core/trace/layer/capture/files.hpp"
#include "core/trace/layer/capture/sources.hpp"
#include "core/trace/layer/common/owned.hpp"
#include "core/trace/layer/common/snapshots.hpp"

namespace clferry::layer {
namespace {

namespace fs = std::filesystem;

struct Wanted {
  static std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
  }

  static bool followsArguments() { return true; }

  std::string kernel = variable(capture::kernelVariable);
  fs::path folder = variable(capture::folderVariable);
  /// A launch that changes nothing proves nothing, so a few later ones are tried.
  std::atomic<int> triesLeft = 8;
};

Table& driver() { return shared<Table, Wanted>(); }

using Arguments = KernelArguments<Wanted>;

void saveAs(const fs::path& path, std::string_view bytes) {
  std::ofstream file(path, std::ios::binary);
  require(static_cast<bool>(file << bytes << std::flush),
          "its data could not be written; choose a folder that has room");
}

/// A typedef may hide its type, but the program has made it.
bool isSampler(void* handle) {
  const Lock lock;
  return shared<std::set<cl_sampler>>().contains(static_cast<cl_sampler>(handle));
}

class Capture {
 public:
  Capture(const KernelLaunch& launch, fs::path folder)
      : launch_(&launch), folder_(std::move(folder)) {}

  void before() {
    awaitTurnOf(driver(), *launch_);
    const Owned<cl_kernel> twin = twinWithNames();
    for (const auto& [key, sides] : {std::pair("range", launch_->range),
                                     {"offset", launch_->offset},
                                     {"local", launch_->group}}) {
      lines_ << key;
      for (const std::size_t side : sides) lines_ << '\t' << side;
      lines_ << '\n';
    }
    if (infoOf<cl_ulong>(driver().clGetKernelWorkGroupInfo, twin.get(), device(),
                         CL_KERNEL_LOCAL_MEM_SIZE) > 1)
      lines_ << "shares\n";
    const std::vector<KernelArgument> given = Arguments::of(launch_->kernel);
    const auto count = infoOf<cl_uint>(driver().clGetKernelInfo, twin.get(), CL_KERNEL_NUM_ARGS);
    for (cl_uint index = 0; index < count; ++index) {
      require(index < given.size() && given[index].size != 0,
              "it takes shared virtual memory; only buffers and 2D images can be saved");
      addArgument(twin.get(), index, given.at(index));
    }
  }

  void after() {
    require(driver().clFinish(launch_->queue) == CL_SUCCESS, "its launch failed");
    bool changed = false;
    for (const auto& [object, kept] : kept_) {
      const std::string now = bytesIn(driver(), object, kept.memory, launch_->queue);
      saveAs(folder_ / (kept.name + ".bin"), kept.bytes);
      if (now == kept.bytes) continue;
      for (const auto& [other, itsKept] : kept_) {
        require(other == object || !shareBytes(driver(), object, other),
                "its arguments '" + kept.name + "' and '" + itsKept.name +
                    "' overlap, as a buffer and its sub-buffer do, and a replay would keep them "
                    "apart; pass sub-buffers that have no byte in common");
      }
      saveAs(folder_ / (kept.name + "-expected.bin"), now);
      changed = true;
    }
    require(changed, "its first launches changed no buffer, so there is no result to expect");
    saveAs(folder_ / capture::launchFile, lines_.str());
  }

 private:
  struct Kept {
    std::string name;
    MemoryInfo memory;
    std::string bytes;
  };

  [[nodiscard]] cl_device_id device() const {
    return infoOf<cl_device_id>(driver().clGetCommandQueueInfo, launch_->queue, CL_QUEUE_DEVICE);
  }

  /// A driver keeps the arguments' names only if it is asked to, so the source is built once more.
  Owned<cl_kernel> twinWithNames() {
    const auto [source, options, problem] = wholeSourceOf(
        infoOf<cl_program>(driver().clGetKernelInfo, launch_->kernel, CL_KERNEL_PROGRAM));
    require(problem.empty(), problem);
    cl_device_id itsDevice = device();
    saveAs(folder_ / capture::sourceFile, source);
    saveAs(folder_ / capture::optionsFile, options);
    const char* text = source.c_str();
    const auto again =
        own(driver().clCreateProgramWithSource(
                infoOf<cl_context>(driver().clGetKernelInfo, launch_->kernel, CL_KERNEL_CONTEXT), 1,
                &text, nullptr, nullptr),
            driver().clReleaseProgram);
    driver().clBuildProgram(again.get(), 1, &itsDevice, (options + " -cl-kernel-arg-info").c_str(),
                            nullptr, nullptr);
    auto twin = own(driver().clCreateKernel(again.get(), shared<Wanted>().kernel.c_str(), nullptr),
                    driver().clReleaseKernel);
    require(twin != nullptr,
            "its source does not build as one text; sources that are linked must not use one name "
            "for two things");
    return twin;
  }

  void addArgument(cl_kernel twin, cl_uint index, const KernelArgument& given) {
    const auto query = driver().clGetKernelArgInfo;
    const std::string name = textOf(query, twin, index, CL_KERNEL_ARG_NAME);
    std::string type = textOf(query, twin, index, CL_KERNEL_ARG_TYPE_NAME);
    require(!name.empty(), "the driver does not give its arguments' names");
    auto* handle = given.as<void*>();
    if (infoOf<cl_uint>(query, twin, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER) ==
        CL_KERNEL_ARG_ADDRESS_LOCAL) {
      lines_ << "room\t" << name << '\t' << given.size;
    } else if (isSampler(handle)) {
      const auto of = [&](cl_uint which) {
        return infoOf<cl_uint>(driver().clGetSamplerInfo, static_cast<cl_sampler>(handle), which);
      };
      lines_ << "sampler\t" << name << '\t' << of(CL_SAMPLER_NORMALIZED_COORDS) << '\t'
             << of(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE << '\t'
             << of(CL_SAMPLER_FILTER_MODE) - CL_FILTER_NEAREST;
    } else if (type.ends_with('*') ||
               infoOf<cl_uint>(query, twin, index, CL_KERNEL_ARG_ACCESS_QUALIFIER) !=
                   CL_KERNEL_ARG_ACCESS_NONE) {
      addMemory(name, type.erase(type.find_last_not_of("* ") + 1), static_cast<cl_mem>(handle));
    } else {
      lines_ << "value\t" << name << '\t' << type << '\t' << std::hex << std::setfill('0');
      for (const char each : given.bytes)
        lines_ << std::setw(2) << int{static_cast<unsigned char>(each)};
      lines_ << std::dec;
    }
    lines_ << '\n';
  }

  void addMemory(const std::string& name, const std::string& type, cl_mem object) {
    if (object == nullptr || kept_.contains(object)) {
      lines_ << (object == nullptr ? "null\t" + name
                                   : "same\t" + name + '\t' + kept_.at(object).name);
      return;
    }
    const MemoryInfo memory = memoryInfoOf(driver(), object);
    require(memory.type == CL_MEM_OBJECT_BUFFER || memory.type == CL_MEM_OBJECT_IMAGE2D,
            "its argument '" + name +
                "' is neither a buffer nor a 2D image, and only those can be saved");
    kept_[object] = {name, memory, bytesIn(driver(), object, memory, launch_->queue)};
    if (memory.pixelBytes == 0) {
      lines_ << "buffer\t" << name << '\t' << type;
      return;
    }
    const auto format = infoOf<cl_image_format>(driver().clGetImageInfo, object, CL_IMAGE_FORMAT);
    lines_ << "image\t" << name << '\t' << format.image_channel_order << '\t'
           << format.image_channel_data_type << '\t' << memory.sides[0] << '\t' << memory.sides[1];
  }

  const KernelLaunch* launch_;
  fs::path folder_;
  std::ostringstream lines_;
  std::map<cl_mem, Kept> kept_;
};

/// False after a failure, which the program must not notice.
bool attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const std::exception& error) {
    const fs::path& folder = shared<Wanted>().folder;
    std::ofstream(folder / capture::problemFile) << error.what();
    std::error_code ignored;
    fs::remove_all(folder / capture::takenFolder, ignored);
    return false;
  }
}

/// Calls `enqueue` once. If this is the launch that is wanted, it waits for what comes before and
/// for the launch, and saves its buffers at both times.
cl_int captureAround(const KernelLaunch& launch, const std::function<cl_int()>& enqueue) {
  auto& wanted = shared<Wanted>();
  const fs::path taken = wanted.folder / capture::takenFolder;
  std::error_code ignored;
  if (wanted.triesLeft <= 0 ||
      textOf(driver().clGetKernelInfo, launch.kernel, CL_KERNEL_FUNCTION_NAME) != wanted.kernel ||
      !fs::create_directory(taken, ignored))
    return enqueue();
  --wanted.triesLeft;
  Capture capture(launch, taken);
  const bool begun = attempt([&] { capture.before(); });
  const cl_int error = enqueue();
  const auto end = [&] {
    require(error == CL_SUCCESS,
            "the driver refused its launch, with error " + std::to_string(error));
    capture.after();
  };
  if (begun && attempt(end)) wanted.triesLeft = 0;
  return error;
}

void followArguments(Table& table) {
  Arguments::follow(table);
  wrap<&Table::clCreateSampler, &Table::clCreateSamplerWithProperties>(
      table, [](auto next, auto... arguments) {
        cl_sampler made = next(arguments...);
        const Lock lock;
        if (made != nullptr) shared<std::set<cl_sampler>>().insert(made);
        return made;
      });
}

}  // namespace

void captureLaunch(Table& table) {
  if (shared<Wanted>().kernel.empty()) return;
  driver() = table;
  followArguments(table);
  followSources(table);
  wrap<&Table::clEnqueueTask>(table, [](auto next, cl_command_queue queue, cl_kernel kernel,
                                        cl_uint waits, const cl_event* waitList, cl_event* event) {
    constexpr std::array<std::size_t, 1> one{1};
    return captureAround({queue, kernel, {}, one, one, listAt(waitList, waits)},
                         [&] { return next(queue, kernel, waits, waitList, event); });
  });
  wrapLaunches(table, [](const KernelLaunch& launch, cl_event*, auto plain) {
    return captureAround(launch, plain);
  });
}

}  // namespace clferry::layer
