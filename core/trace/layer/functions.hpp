#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include "core/trace/layer/format.hpp"

// Every entry of OpenCL's dispatch table, in its order, with what it does.
// NOLINTBEGIN(cppcoreguidelines-macro-usage)
// clang-format off
#define CLFERRY_FUNCTIONS(X) \
  X(clGetPlatformIDs, setUp) \
  X(clGetPlatformInfo, query) \
  X(clGetDeviceIDs, setUp) \
  X(clGetDeviceInfo, query) \
  X(clCreateContext, setUp) \
  X(clCreateContextFromType, setUp) \
  X(clRetainContext, query) \
  X(clReleaseContext, setUp) \
  X(clGetContextInfo, query) \
  X(clCreateCommandQueue, setUp) \
  X(clRetainCommandQueue, query) \
  X(clReleaseCommandQueue, setUp) \
  X(clGetCommandQueueInfo, query) \
  X(clSetCommandQueueProperty, unknown) \
  X(clCreateBuffer, allocate) \
  X(clCreateImage2D, allocate) \
  X(clCreateImage3D, allocate) \
  X(clRetainMemObject, query) \
  X(clReleaseMemObject, release) \
  X(clGetSupportedImageFormats, query) \
  X(clGetMemObjectInfo, query) \
  X(clGetImageInfo, query) \
  X(clCreateSampler, other) \
  X(clRetainSampler, query) \
  X(clReleaseSampler, query) \
  X(clGetSamplerInfo, query) \
  X(clCreateProgramWithSource, build) \
  X(clCreateProgramWithBinary, build) \
  X(clRetainProgram, query) \
  X(clReleaseProgram, build) \
  X(clBuildProgram, build) \
  X(clUnloadCompiler, build) \
  X(clGetProgramInfo, build) \
  X(clGetProgramBuildInfo, query) \
  X(clCreateKernel, build) \
  X(clCreateKernelsInProgram, build) \
  X(clRetainKernel, query) \
  X(clReleaseKernel, build) \
  X(clSetKernelArg, argument) \
  X(clGetKernelInfo, query) \
  X(clGetKernelWorkGroupInfo, query) \
  X(clWaitForEvents, wait) \
  X(clGetEventInfo, query) \
  X(clRetainEvent, query) \
  X(clReleaseEvent, query) \
  X(clGetEventProfilingInfo, query) \
  X(clFlush, other) \
  X(clFinish, wait) \
  X(clEnqueueReadBuffer, download) \
  X(clEnqueueWriteBuffer, upload) \
  X(clEnqueueCopyBuffer, copy) \
  X(clEnqueueReadImage, download) \
  X(clEnqueueWriteImage, upload) \
  X(clEnqueueCopyImage, copy) \
  X(clEnqueueCopyImageToBuffer, copy) \
  X(clEnqueueCopyBufferToImage, copy) \
  X(clEnqueueMapBuffer, map) \
  X(clEnqueueMapImage, map) \
  X(clEnqueueUnmapMemObject, unmap) \
  X(clEnqueueNDRangeKernel, launch) \
  X(clEnqueueTask, launch) \
  X(clEnqueueNativeKernel, launch) \
  X(clEnqueueMarker, marker) \
  X(clEnqueueWaitForEvents, barrier) \
  X(clEnqueueBarrier, barrier) \
  X(clGetExtensionFunctionAddress, query) \
  X(clCreateFromGLBuffer, unknown) \
  X(clCreateFromGLTexture2D, unknown) \
  X(clCreateFromGLTexture3D, unknown) \
  X(clCreateFromGLRenderbuffer, unknown) \
  X(clGetGLObjectInfo, query) \
  X(clGetGLTextureInfo, query) \
  X(clEnqueueAcquireGLObjects, unknown) \
  X(clEnqueueReleaseGLObjects, unknown) \
  X(clGetGLContextInfoKHR, query) \
  X(clGetDeviceIDsFromD3D10KHR, setUp) \
  X(clCreateFromD3D10BufferKHR, unknown) \
  X(clCreateFromD3D10Texture2DKHR, unknown) \
  X(clCreateFromD3D10Texture3DKHR, unknown) \
  X(clEnqueueAcquireD3D10ObjectsKHR, unknown) \
  X(clEnqueueReleaseD3D10ObjectsKHR, unknown) \
  X(clSetEventCallback, callback) \
  X(clCreateSubBuffer, allocate) \
  X(clSetMemObjectDestructorCallback, callback) \
  X(clCreateUserEvent, userEvent) \
  X(clSetUserEventStatus, signal) \
  X(clEnqueueReadBufferRect, download) \
  X(clEnqueueWriteBufferRect, upload) \
  X(clEnqueueCopyBufferRect, copy) \
  X(clCreateSubDevicesEXT, setUp) \
  X(clRetainDeviceEXT, query) \
  X(clReleaseDeviceEXT, query) \
  X(clCreateEventFromGLsyncKHR, unknown) \
  X(clCreateSubDevices, setUp) \
  X(clRetainDevice, query) \
  X(clReleaseDevice, query) \
  X(clCreateImage, allocate) \
  X(clCreateProgramWithBuiltInKernels, build) \
  X(clCompileProgram, build) \
  X(clLinkProgram, build) \
  X(clUnloadPlatformCompiler, build) \
  X(clGetKernelArgInfo, query) \
  X(clEnqueueFillBuffer, fill) \
  X(clEnqueueFillImage, fill) \
  X(clEnqueueMigrateMemObjects, migrate) \
  X(clEnqueueMarkerWithWaitList, marker) \
  X(clEnqueueBarrierWithWaitList, barrier) \
  X(clGetExtensionFunctionAddressForPlatform, query) \
  X(clCreateFromGLTexture, unknown) \
  X(clGetDeviceIDsFromD3D11KHR, setUp) \
  X(clCreateFromD3D11BufferKHR, unknown) \
  X(clCreateFromD3D11Texture2DKHR, unknown) \
  X(clCreateFromD3D11Texture3DKHR, unknown) \
  X(clCreateFromDX9MediaSurfaceKHR, unknown) \
  X(clEnqueueAcquireD3D11ObjectsKHR, unknown) \
  X(clEnqueueReleaseD3D11ObjectsKHR, unknown) \
  X(clGetDeviceIDsFromDX9MediaAdapterKHR, setUp) \
  X(clEnqueueAcquireDX9MediaSurfacesKHR, unknown) \
  X(clEnqueueReleaseDX9MediaSurfacesKHR, unknown) \
  X(clCreateFromEGLImageKHR, unknown) \
  X(clEnqueueAcquireEGLObjectsKHR, unknown) \
  X(clEnqueueReleaseEGLObjectsKHR, unknown) \
  X(clCreateEventFromEGLSyncKHR, unknown) \
  X(clCreateCommandQueueWithProperties, setUp) \
  X(clCreatePipe, allocate) \
  X(clGetPipeInfo, query) \
  X(clSVMAlloc, allocate) \
  X(clSVMFree, release) \
  X(clEnqueueSVMFree, release) \
  X(clEnqueueSVMMemcpy, copy) \
  X(clEnqueueSVMMemFill, fill) \
  X(clEnqueueSVMMap, map) \
  X(clEnqueueSVMUnmap, unmap) \
  X(clCreateSamplerWithProperties, other) \
  X(clSetKernelArgSVMPointer, argument) \
  X(clSetKernelExecInfo, argument) \
  X(clGetKernelSubGroupInfoKHR, query) \
  X(clCloneKernel, build) \
  X(clCreateProgramWithIL, build) \
  X(clEnqueueSVMMigrateMem, migrate) \
  X(clGetDeviceAndHostTimer, query) \
  X(clGetHostTimer, query) \
  X(clGetKernelSubGroupInfo, query) \
  X(clSetDefaultDeviceCommandQueue, setUp) \
  X(clSetProgramReleaseCallback, callback) \
  X(clSetProgramSpecializationConstant, build) \
  X(clCreateBufferWithProperties, allocate) \
  X(clCreateImageWithProperties, allocate) \
  X(clSetContextDestructorCallback, callback)
// clang-format on

namespace clferry::trace::format {

struct Function {
  std::string_view name;
  Action action = Action::unknown;
};

#define CLFERRY_DECLARE(function, does) Function{#function, Action::does},
inline constexpr std::array<Function, 149> functions{CLFERRY_FUNCTIONS(CLFERRY_DECLARE)};
#undef CLFERRY_DECLARE
// NOLINTEND(cppcoreguidelines-macro-usage)

/// Nothing for an extension's function that is not in the table.
inline std::optional<Action> actionOf(std::string_view name) {
  const auto* found = std::ranges::find(functions, name, &Function::name);
  return found == functions.end() ? std::nullopt : std::optional(found->action);
}

}  // namespace clferry::trace::format
