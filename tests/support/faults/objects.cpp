// The calls that ask about the device, and those that make and release objects.

#include <algorithm>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "tests/support/faults/intercept.hpp"

using namespace clferry::faults;

namespace {

template <class Object>
Object made(const Call& call, cl_int* error, const std::function<Object(cl_int*)>& make) {
  Object object = nullptr;
  const cl_int status = misbehave(call, [&](const Words&) {
    cl_int own = CL_SUCCESS;
    object = make(&own);
    return own;
  });
  if (error != nullptr) *error = status;
  return object;
}

/// Cuts each of the answer's numbers down to `most`.
template <class Number>
void cap(std::span<std::byte> answer, double most) {
  for (; answer.size() >= sizeof(Number); answer = answer.subspan(sizeof(Number))) {
    Number number{};
    std::memcpy(&number, answer.data(), sizeof number);
    number = std::min(number, static_cast<Number>(most));
    std::memcpy(answer.data(), &number, sizeof number);
  }
}

bool isHidden(const cl_image_format& format) {
  const cl_channel_order order = format.image_channel_order;
  return deviceWords().contains("no-images") ||
         (deviceWords().contains("no-single-channel") &&
          (order == CL_R || order == CL_A || order == CL_INTENSITY || order == CL_LUMINANCE));
}

std::optional<std::string> claimedText(cl_device_info what) {
  const Words& words = deviceWords();
  if (what == CL_DEVICE_NAME && words.contains("name")) return words.at("name");
  if (what == CL_DEVICE_OPENCL_C_VERSION && words.contains("language")) {
    return "OpenCL C " + words.at("language");
  }
  return std::nullopt;
}

void changeAnswer(cl_device_info what, std::span<std::byte> answer) {
  static const std::map<cl_device_info, std::string_view> words{
      {CL_DEVICE_IMAGE_SUPPORT, "no-images"},   {CL_DEVICE_DOUBLE_FP_CONFIG, "no-doubles"},
      {CL_DEVICE_SVM_CAPABILITIES, "no-svm"},   {CL_DEVICE_MAX_WORK_GROUP_SIZE, "group"},
      {CL_DEVICE_MAX_WORK_ITEM_SIZES, "group"}, {CL_DEVICE_MAX_MEM_ALLOC_SIZE, "allocation"}};
  const auto word = words.find(what);
  if (word == words.end() || !deviceWords().contains(word->second)) return;
  if (word->second.starts_with("no-")) {
    std::ranges::fill(answer, std::byte{});
  } else {
    cap<cl_ulong>(answer, numberOf(deviceWords(), word->second));
  }
}

}  // namespace

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  const auto list = real<clGetPlatformIDs>(__func__);
  return misbehave({__func__}, [&](const Words&) { return list(room, platforms, count); });
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info what, size_t room, void* answer,
                       size_t* size) {
  if (const auto text = claimedText(what)) {
    const size_t length = text->size() + 1;
    if (size != nullptr) *size = length;
    if (answer != nullptr) std::memcpy(answer, text->c_str(), std::min(room, length));
    return CL_SUCCESS;
  }
  const auto ask = real<clGetDeviceInfo>(__func__);
  return misbehave({__func__}, [&](const Words&) {
    const cl_int status = ask(device, what, room, answer, size);
    if (answer != nullptr) changeAnswer(what, {static_cast<std::byte*>(answer), room});
    return status;
  });
}

cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                                  cl_uint room, cl_image_format* formats, cl_uint* count) {
  const auto list = real<clGetSupportedImageFormats>(__func__);
  cl_uint all = 0;
  if (const cl_int status = list(context, flags, type, 0, nullptr, &all); status != CL_SUCCESS) {
    return status;
  }
  std::vector<cl_image_format> shown(all);
  list(context, flags, type, all, shown.data(), nullptr);
  std::erase_if(shown, isHidden);
  if (count != nullptr) *count = static_cast<cl_uint>(shown.size());
  std::copy_n(shown.begin(), std::min<size_t>(room, shown.size()), formats);
  return CL_SUCCESS;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void* answer,
                               size_t* size) {
  const auto ask = real<clGetEventProfilingInfo>(__func__);
  return misbehave({__func__}, [&](const Words& words) {
    const cl_profiling_info other = CL_PROFILING_COMMAND_START + CL_PROFILING_COMMAND_END - what;
    const cl_int status =
        ask(event, words.contains("backwards") ? other : what, room, answer, size);
    if (words.contains("zero") && answer != nullptr) std::memset(answer, 0, room);
    return status;
  });
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data,
                           cl_int* error) {
  const auto create = real<clCreateContext>(__func__);
  setWrecked(false);
  return made<cl_context>({__func__}, error, [&](cl_int* status) {
    return create(properties, count, devices, notify, data, status);
  });
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                     const size_t* lengths, cl_int* error) {
  const auto create = real<clCreateProgramWithSource>(__func__);
  if (!deviceWords().contains("embedded")) return create(context, count, strings, lengths, error);
  std::string text =
      "#define __EMBEDDED_PROFILE__ 1\n#undef cl_khr_fp64\n#undef cles_khr_int64\n"
      "#define long missing\n#define ulong missing\n#define ulong4 missing\n";
  for (cl_uint i = 0; i < count; ++i) {
    const bool counted = lengths != nullptr && lengths[i] > 0;
    text.append(strings[i], counted ? lengths[i] : std::strlen(strings[i]));
  }
  const char* whole = text.c_str();
  return create(context, 1, &whole, nullptr, error);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
  const auto build = real<clBuildProgram>(__func__);
  const Call call{.name = __func__, .options = options == nullptr ? "" : options};
  return misbehave(call, [&](const Words& words) {
    const cl_int status = build(program, count, devices, options, notify, data);
    return words.contains("reject") ? CL_BUILD_PROGRAM_FAILURE : status;
  });
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host,
                      cl_int* error) {
  const auto create = real<clCreateBuffer>(__func__);
  const auto bytes = static_cast<double>(size);
  const bool ragged = (flags & CL_MEM_USE_HOST_PTR) != 0 && size % 64 != 0;
  const bool fits = bytes <= numberOf(deviceWords(), "allocation", bytes) &&
                    !(ragged && deviceWords().contains("whole-lines"));
  return made<cl_mem>({__func__, {}, host}, error, [&](cl_int* status) {
    *status = CL_INVALID_BUFFER_SIZE;
    return fits ? create(context, flags, size, host, status) : nullptr;
  });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* description, void* host, cl_int* error) {
  const auto create = real<clCreateImage>(__func__);
  return made<cl_mem>({__func__, {}, host}, error, [&](cl_int* status) {
    *status = CL_IMAGE_FORMAT_NOT_SUPPORTED;
    return isHidden(*format) ? nullptr : create(context, flags, format, description, host, status);
  });
}

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  const auto allocate = real<clSVMAlloc>(__func__);
  return made<void*>({__func__}, nullptr, [&](cl_int*) {
    return deviceWords().contains("no-svm") ? nullptr : allocate(context, flags, size, alignment);
  });
}

cl_int clReleaseMemObject(cl_mem object) {
  const auto release = real<clReleaseMemObject>(__func__);
  return misbehave({__func__}, [&](const Words&) { return release(object); });
}
