// Making and releasing buffers, images and shared virtual memory.

#include "core/trace/layer/recorder/contents.hpp"
#include "core/trace/layer/recorder/data.hpp"
#include "core/trace/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

void noteNewObject(const Call& call, cl_mem made, const void* host, bool packed) {
  const auto query = driver().clGetMemObjectInfo;
  const MemoryInfo info = memoryInfoOf(driver(), made);
  shared<Memories>().add(made, {writer().newId(), deviceIn(info.context), info});
  const Memory memory = noteObject(call, made);
  call.record().device = memory.device;
  if (info.pixelBytes != 0) noteRegion(call, info.sides.data(), info);
  call.data().bytes = info.bytes;
  if (auto* whole = infoOf<cl_mem>(query, made, CL_MEM_ASSOCIATED_MEMOBJECT)) {
    // One that the program no longer holds is unknown, and gets an id all the same.
    const Id known = shared<Memories>().find(whole).id;
    call.data().source = known == 0 ? writer().newId() : known;
    call.data().offset = infoOf<std::size_t>(query, made, CL_MEM_OFFSET);
  } else if ((info.flags & CL_MEM_COPY_HOST_PTR) != 0 && packed) {
    hashOnHost(call, {.transfer = wholeOf(made, info, host), .blocking = true}, memory);
  }
}

constexpr auto newObject = []<class... Arguments>(auto& call, Arguments... arguments) {
  const std::tuple all(arguments...);
  // The flags follow the first argument, or the list of properties that does.
  call.data().flags = static_cast<std::uint32_t>(
      std::get<std::is_pointer_v<std::tuple_element_t<1, decltype(all)>> ? 2 : 1>(all));
  const void* host = nullptr;  // NOLINT(misc-const-correctness): some forms have none.
  if constexpr (isAmong<void*, Arguments...>) host = std::get<void*>(all);
  noteHost(call, host);
  cl_mem made = call.forward();
  if (made == nullptr) return made;
  // Only a buffer, and an image that says so, is known to have no padding in the host's memory.
  if constexpr (isAmong<const cl_image_desc*, Arguments...>) {
    noteNewObject(call, made, host, std::get<const cl_image_desc*>(all)->image_row_pitch == 0);
  } else {
    noteNewObject(call, made, host, !isAmong<const cl_image_format*, Arguments...>);
  }
  return made;
};

}  // namespace

void recordAllocations(Table& table) {
  record<&Table::clCreateBuffer, &Table::clCreateSubBuffer, &Table::clCreateImage,
         &Table::clCreateImage2D, &Table::clCreateImage3D, &Table::clCreateBufferWithProperties,
         &Table::clCreateImageWithProperties, &Table::clCreatePipe>(table, newObject);
  record<&Table::clRetainMemObject>(table, retaining<Memories>);
  record<&Table::clReleaseMemObject>(table, [](auto& call, cl_mem handle) {
    call.record().device = noteObject(call, handle).device;
    if (shared<Memories>().release(handle)) {
      call.data().flags = 1;
      beforeRelease();
    }
    return call.forward();
  });

  record<&Table::clSVMAlloc>(table,
                             [](auto& call, cl_context context, auto, std::size_t size, auto) {
                               void* start = call.forward();
                               if (start == nullptr) return start;
                               call.record().device = deviceIn(context);
                               call.data().bytes = size;
                               call.data().hostAddress = addressOf(start);
                               call.data().host = format::HostMemory::svm;
                               return start;
                             });
  record<&Table::clSVMFree>(table, [](auto& call, cl_context, void* start) {
    noteHost(call, start);
    call.forward();
  });
}

}  // namespace clferry::layer::recorder
