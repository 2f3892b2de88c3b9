// The two functions by which an OpenCL loader takes the layer in.

#include <cstdlib>
#include <string_view>

#include <CL/cl_layer.h>
#include <dlfcn.h>
#include <pthread.h>

#include "core/trace/layer/capture/capture.hpp"
#include "core/trace/layer/common/program_state.hpp"
#include "core/trace/layer/common/queries.hpp"
#include "core/trace/layer/fixes/fix.hpp"
#include "core/trace/layer/recorder/recorder.hpp"

namespace clferry::layer {
namespace {

/// A call goes through the wrappers from the last to the first.
Table wrapped(Table table) {
  pthread_atfork([] { shared<std::mutex>().lock(); }, [] { shared<std::mutex>().unlock(); },
                 [] {
                   writer().leaveParent();
                   shared<std::mutex>().unlock();
                 });
  writer().process(Lock());
  const char* named = std::getenv(format::fixesVariable);
  const std::string_view chosen = named == nullptr ? "" : named;
  for (const Fix& fix : fixes) {
    if (chosen.find(fix.name) != std::string_view::npos)
      fix.wrap(table, {fix.name, std::getenv(format::forceVariable) != nullptr});
  }
  captureLaunch(table);
  recordCalls(table);
  watchProgram(table);
  return table;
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

/// The wrappers go on calling the loader's functions, even after the program has closed it.
void keepLoaded(const void* address) {
  Dl_info module{};
  if (dladdr(address, &module) != 0)
    dlopen(module.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/// A process may have several loaders. Each has its own platforms, but any can pass a call on to
/// the driver of an object.
const Table* tableFor(const Table& beneath) {
  static const Table& first = *new Table(wrapped(beneath));
  static const auto firstPlatforms = beneath.clGetPlatformIDs;
  if (beneath.clGetPlatformIDs == firstPlatforms) return &first;
  auto* table = new Table(first);
  table->clGetPlatformIDs = beneath.clGetPlatformIDs;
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
  constexpr cl_uint known = sizeof(Table) / sizeof(void*);
  if (beneath == nullptr || ownEntries == nullptr || own == nullptr) return CL_INVALID_VALUE;
  Table given{};
  *ownEntries = std::min(entries, known);
  std::memcpy(&given, beneath, *ownEntries * sizeof(void*));
  const void* loader = __builtin_return_address(0);
  keepLoaded(loader);
  passOverModuleOf(loader);
  restoreLayers();
  *own = tableFor(given);
  return CL_SUCCESS;
}
}
