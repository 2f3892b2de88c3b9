// The linker sends every call of these OpenCL functions here first, so the log has what the driver
// was really given. core/CMakeLists.txt takes the list from the lines that start with WRAP.
// The tracer's layer is not used: it would stand in every timed call, and some loaders have none.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/memory_flags.hpp"
#include "core/base/units.hpp"
#include "core/engine/calls/call_log.hpp"

namespace clferry {
namespace {

using Sides = const std::size_t*;

std::string sidesText(Sides sides, std::size_t count = 3) {
  std::span all(sides, count);
  while (all.size() > 1 && all.back() <= 1) all = all.first(all.size() - 1);
  return fmt::format("{}", fmt::join(all, "×"));
}

std::string pixelsText(Sides region) { return sidesText(region) + " pixels"; }
std::string rowsText(Sides region) {
  return fmt::format("{} rows of {}", *std::next(region), formatBytes(*region));
}

void logMove(CallLog& log, const char* function, const Place& from, const Place& to,
             const std::string& amount, cl_bool blocking) {
  log.addMove(function, from, to,
              amount + (blocking == CL_FALSE ? ", non-blocking" : ", blocking"));
}

void logCopy(CallLog& log, const char* function, cl_mem from, cl_mem to,
             const std::string& amount) {
  const Place source = log.placeOf(from);  // First, so that it gets the lower number.
  log.addMove(function, source, log.placeOf(to), amount);
}

void logMaking(CallLog& log, const char* function, cl_mem made, cl_mem_flags flags,
               const std::string& amount, const void* host) {
  if (made == nullptr) return;
  log.noteMade(made);
  const Place place = log.placeOf(made);
  StepCall call{.phase = {},
                .function = function,
                .arguments = fmt::format("{}, {}, as {}", describeMemoryFlags(flags, "CL_MEM_"),
                                         amount, place.name),
                .makes = place};
  if (host != nullptr) {
    call.from = log.placeOf(host);
    call.to = place;
  }
  log.add(std::move(call));
}

void logMapping(CallLog& log, const char* function, const Place& object, cl_map_flags flags,
                const std::string& amount) {
  StepCall call{{},
                function,
                fmt::format("{}, {}, {}", object.name, describeMapFlags(flags, "CL_MAP_"), amount)};
  // The pixels reach the host as it maps for reading, and the device as it unmaps after writing.
  const Place mapped{Side::host, std::string(mappedMemory)};
  call.from = flags == CL_MAP_READ ? object : mapped;
  call.to = flags == CL_MAP_READ ? mapped : object;
  log.add(std::move(call));
}

void logLaunch(CallLog& log, cl_kernel kernel, cl_uint dimensions, Sides global, Sides local) {
  std::array<char, 256> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size() - 1, name.data(), nullptr);
  StepCall call{
      {},
      "clEnqueueNDRangeKernel",
      fmt::format("{}, {} work-items{}", name.data(), sidesText(global, dimensions),
                  local == nullptr ? "" : " in groups of " + sidesText(local, dimensions))};
  if (const auto frames = log.takeArguments(); frames.size() > 1) {
    call.from = frames.front();
    call.to = frames.back();
    call.arguments += fmt::format(", {} → {}", frames.front().name, frames.back().name);
  }
  log.add(std::move(call));
}

}  // namespace
}  // namespace clferry

// NOLINTBEGIN(*-macro-usage,*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-macro-parentheses,*-identifier-naming)
// `note` runs after the call, with the log as `log` and what the call returned as `result`.
#define WRAP(name, parameters, arguments, note)                                   \
  extern "C" decltype(name) __real_##name;                                        \
  extern "C" auto __wrap_##name parameters->decltype(__real_##name arguments) {   \
    using namespace clferry;                                                      \
    const auto result = __real_##name arguments;                                  \
    CallLog::with([&, function = #name](CallLog& log) { (void)function, note; }); \
    return result;                                                                \
  }
// The first and the last three parameters of every command.
#define COMMAND(...) \
  (cl_command_queue queue, __VA_ARGS__, cl_uint waits, const cl_event* after, cl_event* event)
#define PASSED(...) (queue, __VA_ARGS__, waits, after, event)

// clang-format off
WRAP(clCreateBuffer,
     (cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status),
     (context, flags, size, host, status),
     logMaking(log, function, result, flags, formatBytes(size), host))
WRAP(clCreateImage,
     (cl_context context, cl_mem_flags flags, const cl_image_format* format,
      const cl_image_desc* shape, void* host, cl_int* status),
     (context, flags, format, shape, host, status),
     logMaking(log, function, result, flags,
               pixelsText(std::array{shape->image_width, shape->image_height, shape->image_depth}.data()),
               host))
WRAP(clRetainMemObject, (cl_mem object), (object), log.changeHolds(object, 1))
WRAP(clReleaseMemObject, (cl_mem object), (object),
     log.changeHolds(object, -1) ? log.add({{}, function, log.placeOf(object).name}) : void())

WRAP(clEnqueueWriteBuffer,
     COMMAND(cl_mem object, cl_bool blocking, size_t offset, size_t size, const void* host),
     PASSED(object, blocking, offset, size, host),
     logMove(log, function, log.placeOf(host), log.placeOf(object), formatBytes(size), blocking))
WRAP(clEnqueueReadBuffer,
     COMMAND(cl_mem object, cl_bool blocking, size_t offset, size_t size, void* host),
     PASSED(object, blocking, offset, size, host),
     logMove(log, function, log.placeOf(object), log.placeOf(host), formatBytes(size), blocking))
WRAP(clEnqueueWriteBufferRect,
     COMMAND(cl_mem object, cl_bool blocking, const size_t* at, const size_t* hostAt,
             const size_t* region, size_t row, size_t slice, size_t hostRow, size_t hostSlice,
             const void* host),
     PASSED(object, blocking, at, hostAt, region, row, slice, hostRow, hostSlice, host),
     logMove(log, function, log.placeOf(host), log.placeOf(object), rowsText(region), blocking))
WRAP(clEnqueueReadBufferRect,
     COMMAND(cl_mem object, cl_bool blocking, const size_t* at, const size_t* hostAt,
             const size_t* region, size_t row, size_t slice, size_t hostRow, size_t hostSlice,
             void* host),
     PASSED(object, blocking, at, hostAt, region, row, slice, hostRow, hostSlice, host),
     logMove(log, function, log.placeOf(object), log.placeOf(host), rowsText(region), blocking))
WRAP(clEnqueueWriteImage,
     COMMAND(cl_mem object, cl_bool blocking, const size_t* at, const size_t* region, size_t row,
             size_t slice, const void* host),
     PASSED(object, blocking, at, region, row, slice, host),
     logMove(log, function, log.placeOf(host), log.placeOf(object), pixelsText(region), blocking))
WRAP(clEnqueueReadImage,
     COMMAND(cl_mem object, cl_bool blocking, const size_t* at, const size_t* region, size_t row,
             size_t slice, void* host),
     PASSED(object, blocking, at, region, row, slice, host),
     logMove(log, function, log.placeOf(object), log.placeOf(host), pixelsText(region), blocking))

WRAP(clEnqueueCopyBuffer,
     COMMAND(cl_mem from, cl_mem to, size_t fromAt, size_t toAt, size_t size),
     PASSED(from, to, fromAt, toAt, size),
     logCopy(log, function, from, to, formatBytes(size)))
WRAP(clEnqueueCopyBufferToImage,
     COMMAND(cl_mem from, cl_mem to, size_t fromAt, const size_t* toAt, const size_t* region),
     PASSED(from, to, fromAt, toAt, region),
     logCopy(log, function, from, to, pixelsText(region)))
WRAP(clEnqueueCopyImageToBuffer,
     COMMAND(cl_mem from, cl_mem to, const size_t* fromAt, const size_t* region, size_t toAt),
     PASSED(from, to, fromAt, region, toAt),
     logCopy(log, function, from, to, pixelsText(region)))
WRAP(clEnqueueCopyImage,
     COMMAND(cl_mem from, cl_mem to, const size_t* fromAt, const size_t* toAt, const size_t* region),
     PASSED(from, to, fromAt, toAt, region),
     logCopy(log, function, from, to, pixelsText(region)))
WRAP(clEnqueueMigrateMemObjects,
     COMMAND(cl_uint count, const cl_mem* objects, cl_mem_migration_flags flags),
     PASSED(count, objects, flags),
     log.add({{}, function, log.placeOf(*objects).name + ", so that the driver allocates it now"}))

WRAP(clEnqueueMapBuffer,
     (cl_command_queue queue, cl_mem object, cl_bool blocking, cl_map_flags flags, size_t offset,
      size_t size, cl_uint waits, const cl_event* after, cl_event* event, cl_int* status),
     (queue, object, blocking, flags, offset, size, waits, after, event, status),
     (log.name(result, size, mappedMemory),
      logMapping(log, function, log.placeOf(object), flags, formatBytes(size))))
WRAP(clEnqueueMapImage,
     (cl_command_queue queue, cl_mem object, cl_bool blocking, cl_map_flags flags, const size_t* at,
      const size_t* region, size_t* row, size_t* slice, cl_uint waits, const cl_event* after,
      cl_event* event, cl_int* status),
     (queue, object, blocking, flags, at, region, row, slice, waits, after, event, status),
     (log.name(result, 1, mappedMemory),
      logMapping(log, function, log.placeOf(object), flags, pixelsText(region))))
WRAP(clEnqueueUnmapMemObject, COMMAND(cl_mem object, void* host), PASSED(object, host),
     log.add({{}, function, log.placeOf(object).name}))

WRAP(clSVMAlloc, (cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment),
     (context, flags, size, alignment),
     log.add({{}, function, describeMemoryFlags(flags, "CL_MEM_") + ", " + formatBytes(size), 1,
              {}, {}, svmPlace()}))
WRAP(clEnqueueSVMMap, COMMAND(cl_bool blocking, cl_map_flags flags, void* memory, size_t size),
     PASSED(blocking, flags, memory, size),
     (log.name(memory, size, mappedMemory), logMapping(log, function, svmPlace(), flags, formatBytes(size))))
WRAP(clEnqueueSVMUnmap, COMMAND(void* memory), PASSED(memory), log.add({{}, function, "SVM"}))

WRAP(clEnqueueNDRangeKernel,
     COMMAND(cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
             const size_t* local),
     PASSED(kernel, dimensions, offset, global, local),
     logLaunch(log, kernel, dimensions, global, local))
WRAP(clWaitForEvents, (cl_uint count, const cl_event* events), (count, events),
     log.add({{}, function, {}}))
WRAP(clFlush, (cl_command_queue queue), (queue), log.add({{}, function, {}}))
WRAP(clFinish, (cl_command_queue queue), (queue), log.add({{}, function, {}}))
// clang-format on

#undef WRAP
#undef COMMAND
#undef PASSED
// NOLINTEND(*-macro-usage,*-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,*-macro-parentheses,*-identifier-naming)
