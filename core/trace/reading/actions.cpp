#include "core/trace/reading/actions.hpp"

#include <algorithm>

namespace clferry::trace {

Action actionOf(std::string_view function) {
  using enum Action;
  static const std::vector<std::pair<Action, std::vector<std::string_view>>> beginnings{
      {setUp,
       {"clGetDeviceIDs", "clCreateContext", "clCreateCommandQueue", "clReleaseContext",
        "clReleaseCommandQueue"}},
      {build,
       {"clCreateProgram", "clBuildProgram", "clCompileProgram", "clLinkProgram", "clCreateKernel",
        "clGetProgramInfo", "clReleaseProgram", "clReleaseKernel"}},
      {allocate, {"clCreateBuffer", "clCreateSubBuffer", "clCreateImage", "clSVMAlloc"}},
      {release, {"clReleaseMemObject", "clSVMFree", "clEnqueueSVMFree"}},
      {upload, {"clEnqueueWrite"}},
      {download, {"clEnqueueRead"}},
      {map, {"clEnqueueMap", "clEnqueueSVMMap"}},
      {unmap, {"clEnqueueUnmap", "clEnqueueSVMUnmap"}},
      {copy,
       {"clEnqueueCopy", "clEnqueueFill", "clEnqueueMigrate", "clEnqueueSVMMem",
        "clEnqueueSVMMigrate"}},
      {launch, {"clEnqueueNDRangeKernel", "clEnqueueTask", "clEnqueueNativeKernel"}},
      {wait, {"clFinish", "clWaitForEvents"}}};
  const auto matches = [function](std::string_view start) { return function.starts_with(start); };
  for (const auto& [action, starts] : beginnings) {
    if (std::ranges::any_of(starts, matches)) return action;
  }
  return other;
}

}  // namespace clferry::trace
