#include "core/engine/opencl/opencl.hpp"

#include <map>
#include <new>

#include <fmt/format.h>

namespace clferry {
namespace {

std::string codeName(cl_int code) {
#define NAMED(constant) {constant, #constant}
  static const std::map<cl_int, const char*> known{
      NAMED(CL_DEVICE_NOT_FOUND),
      NAMED(CL_DEVICE_NOT_AVAILABLE),
      NAMED(CL_COMPILER_NOT_AVAILABLE),
      NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
      NAMED(CL_OUT_OF_RESOURCES),
      NAMED(CL_OUT_OF_HOST_MEMORY),
      NAMED(CL_PROFILING_INFO_NOT_AVAILABLE),
      NAMED(CL_IMAGE_FORMAT_NOT_SUPPORTED),
      NAMED(CL_BUILD_PROGRAM_FAILURE),
      NAMED(CL_MAP_FAILURE),
      NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
      NAMED(CL_INVALID_VALUE),
      NAMED(CL_INVALID_DEVICE),
      NAMED(CL_INVALID_CONTEXT),
      NAMED(CL_INVALID_COMMAND_QUEUE),
      NAMED(CL_INVALID_HOST_PTR),
      NAMED(CL_INVALID_MEM_OBJECT),
      NAMED(CL_INVALID_IMAGE_SIZE),
      NAMED(CL_INVALID_BUILD_OPTIONS),
      NAMED(CL_INVALID_PROGRAM),
      NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
      NAMED(CL_INVALID_KERNEL_ARGS),
      NAMED(CL_INVALID_WORK_GROUP_SIZE),
      NAMED(CL_INVALID_WORK_ITEM_SIZE),
      NAMED(CL_INVALID_EVENT),
      NAMED(CL_INVALID_OPERATION),
      NAMED(CL_INVALID_BUFFER_SIZE),
      NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
  };
#undef NAMED
  const auto found = known.find(code);
  return found == known.end() ? fmt::format("error {}", code) : found->second;
}

}  // namespace

std::string describe(const std::exception& error) {
  if (const auto* call = dynamic_cast<const cl::Error*>(&error)) {
    return fmt::format("{} failed with {}", call->what(), codeName(call->err()));
  }
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "the host ran out of memory; try a smaller frame";
  }
  return error.what();
}

}  // namespace clferry
