// Writes and reads.

#include <cerrno>

#include <sys/mman.h>
#include <unistd.h>

#include "core/trace/layer/recorder/contents.hpp"
#include "core/trace/layer/recorder/data.hpp"
#include "core/trace/layer/recorder/hooks.hpp"

namespace clferry::layer::recorder {
namespace {

/// By some pages in its middle, since an allocator writes at the start of what it gives out.
bool goesIntoNewPages(const Transfer& transfer) {
  std::array<unsigned char, 32> resident{};
  const auto page = static_cast<std::size_t>(getpagesize());
  if (transfer.direction != Direction::down || transfer.bytes() < 2 * resident.size() * page)
    return false;
  std::byte* middle = transfer.host.start + transfer.bytes() / 2;
  const int before = errno;
  const bool known =
      mincore(middle - addressOf(middle) % page, resident.size() * page, resident.data()) == 0;
  errno = before;
  return known && std::ranges::count_if(resident, [](unsigned char state) {
                    return (state & 1U) == 0;
                  }) > std::ssize(resident) / 2;
}

Memory noteTransfer(Call& call, const TransferCall& wanted) {
  const Transfer& transfer = wanted.transfer;
  const Memory memory = noteObject(call, transfer.object);
  call.setBlocking(wanted.blocking);
  noteRegion(call, transfer.region.data(), memory.info);
  noteHost(call, transfer.host.start);
  call.data().bytes = transfer.bytes();
  call.data().offset = transfer.offset;
  call.data().intoNewPages = goesIntoNewPages(transfer) ? 1 : 0;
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
