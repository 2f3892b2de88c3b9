#include "core/trace/layer/common/queries.hpp"

namespace clferry::layer {

MemoryInfo memoryInfoOf(const Table& cl, cl_mem object) {
  const auto query = cl.clGetMemObjectInfo;
  MemoryInfo info{infoOf<cl_context>(query, object, CL_MEM_CONTEXT),
                  infoOf<cl_mem_flags>(query, object, CL_MEM_FLAGS),
                  infoOf<cl_mem_object_type>(query, object, CL_MEM_TYPE),
                  infoOf<std::size_t>(query, object, CL_MEM_SIZE)};
  if (info.type == 0 || info.type == CL_MEM_OBJECT_BUFFER || info.type == CL_MEM_OBJECT_PIPE)
    return info;
  const auto sizeOf = [&](cl_image_info which) {
    return std::max<std::size_t>(infoOf<std::size_t>(cl.clGetImageInfo, object, which), 1);
  };
  info.pixelBytes = sizeOf(CL_IMAGE_ELEMENT_SIZE);
  info.sides = {sizeOf(CL_IMAGE_WIDTH), sizeOf(CL_IMAGE_HEIGHT),
                sizeOf(CL_IMAGE_DEPTH) * sizeOf(CL_IMAGE_ARRAY_SIZE)};
  info.bytes = info.pixelBytes * info.sides[0] * info.sides[1] * info.sides[2];
  return info;
}

bool sharesHostMemory(const Table& cl, cl_device_id device) {
  const auto type = infoOf<cl_device_type>(cl.clGetDeviceInfo, device, CL_DEVICE_TYPE);
  return (type & CL_DEVICE_TYPE_CPU) != 0 ||
         infoOf<cl_bool>(cl.clGetDeviceInfo, device, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE;
}

}  // namespace clferry::layer
