// Writes and reads.

#include "core/layer/recorder/contents.hpp"
#include "core/layer/recorder/data.hpp"
#include "core/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

Memory noteTransfer(Call& call, const TransferCall& wanted) {
  const Transfer& transfer = wanted.transfer;
  const Memory memory = noteObject(call, transfer.object);
  call.setBlocking(wanted.blocking);
  noteRegion(call, transfer.region.data(), memory.info);
  noteHost(call, transfer.host.start);
  call.data().bytes = transfer.bytes();
  call.data().offset = transfer.offset;
  return memory;
}

constexpr auto sharedCopy = [](auto& call, auto, cl_bool blocking, const void* to, const void* from,
                               std::size_t size, auto...) {
  const bool toShared = hostMemoryAt(to) == format::HostMemory::svm;
  if (toShared != (hostMemoryAt(from) == format::HostMemory::svm)) {
    call.record().action = toShared ? Action::upload : Action::download;
    noteHost(call, toShared ? from : to);
  }
  call.setBlocking(blocking != CL_FALSE);
  call.data().bytes = size;
  return call.forward();
};

}  // namespace

void recordTransfers(Table& table) {
  record<&Table::clEnqueueWriteBuffer, &Table::clEnqueueReadBuffer,
         &Table::clEnqueueWriteBufferRect, &Table::clEnqueueReadBufferRect,
         &Table::clEnqueueWriteImage, &Table::clEnqueueReadImage>(
      table, [](auto& call, auto... arguments) {
        const TransferCall wanted = transferCallOf(driver(), arguments...);
        const Memory memory = noteTransfer(call, wanted);
        hashOnDevice(call, wanted, memory);
        const cl_int error = call.forward();
        if (error == CL_SUCCESS) hashOnHost(call, wanted, memory);
        return error;
      });
  record<&Table::clEnqueueSVMMemcpy>(table, sharedCopy);
}

}  // namespace clferry::layer::recorder
