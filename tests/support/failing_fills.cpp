// A layer for tests. Beneath clferry's, it stands for a driver that has no room to fill a buffer.

#include <algorithm>
#include <cstring>

#include <CL/cl_layer.h>

extern "C" {

cl_int clGetLayerInfo(cl_layer_info which, std::size_t, void* value, std::size_t*) {
  if (which != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
  return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* beneath, cl_uint* ownEntries,
                   const cl_icd_dispatch** own) {
  static cl_icd_dispatch table{};
  *ownEntries = std::min<cl_uint>(entries, sizeof table / sizeof(void*));
  std::memcpy(&table, beneath, *ownEntries * sizeof(void*));
  table.clEnqueueFillBuffer = [](auto...) -> cl_int { return CL_OUT_OF_RESOURCES; };
  *own = &table;
  return CL_SUCCESS;
}
}
