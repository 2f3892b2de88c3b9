// The two functions by which an OpenCL loader takes the layer in.

#include <cstdlib>
#include <string_view>

#include <CL/cl_layer.h>
#include <pthread.h>

#include "core/layer/calls/hooks.hpp"
#include "core/layer/recording/stamps.hpp"
#include "core/layer/staging/stager.hpp"

namespace clferry::layer {
namespace {

void followForks() {
  const auto unlock = [] { shared<std::mutex>().unlock(); };
  pthread_atfork([] { shared<std::mutex>().lock(); }, unlock,
                 [] {
                   writer().leaveParent();
                   forgetStamps();
                   stopStaging();
                   shared<std::mutex>().unlock();
                 });
}

/// The program's children need the whole list.
void restoreLayers() {
  const char* whole = std::getenv(format::layersVariable);
  const char* left = std::getenv("OPENCL_LAYERS");
  if (whole != nullptr && left != nullptr &&
      std::string_view(whole).starts_with(left + std::string(":"))) {
    setenv("OPENCL_LAYERS", whole, 1);
  }
}

/// A process may have several loaders. Each has its own platforms, but any can pass a call on to
/// the driver of an object.
const cl_icd_dispatch* hookedTable(const cl_icd_dispatch& beneath) {
  static std::once_flag first;
  std::call_once(first, [&] {
    driver() = beneath;
    writer().process(Lock());
    followForks();
  });
  restoreLayers();
  auto* table = new cl_icd_dispatch(beneath);
  for (const auto hook :
       {hookSetUp, hookPrograms, hookAllocations, hookTransfers, hookMapsAndCopies, hookEvents}) {
    hook(*table);
  }
  return table;
}

}  // namespace
}  // namespace clferry::layer

extern "C" {

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info which, std::size_t room,
                                                     void* value, std::size_t* size) {
  using clferry::layer::answerWith;
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (which == CL_LAYER_NAME)
    return answerWith(std::as_bytes(std::span("clferry")), room, value, size);
  if (which != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return answerWith(std::as_bytes(std::span(&version, 1)), room, value, size);
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* beneath,
                                                  cl_uint* ownEntries,
                                                  const cl_icd_dispatch** own) {
  using namespace clferry::layer;
  constexpr cl_uint known = sizeof(cl_icd_dispatch) / sizeof(void*);
  if (beneath == nullptr || ownEntries == nullptr || own == nullptr) return CL_INVALID_VALUE;
  cl_icd_dispatch given{};
  *ownEntries = std::min(entries, known);
  std::memcpy(&given, beneath, *ownEntries * sizeof(void*));
  passOverModuleOf(__builtin_return_address(0));
  *own = hookedTable(given);
  return CL_SUCCESS;
}
}
