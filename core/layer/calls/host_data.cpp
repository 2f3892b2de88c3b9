#include "core/layer/calls/host_data.hpp"

#include <string_view>

#include "core/layer/host_memory.hpp"

namespace clferry::layer {
namespace {

std::uint64_t hashOf(ConstRows rows) {
  if (!rows.padded()) rows = {rows.start, rows.bytes().size(), 1};
  std::uint64_t hash = 0;
  for (std::size_t y = 0; y < rows.count; ++y) {
    const void* row = rows.row(y).data();
    hash =
        hash * 31 + std::hash<std::string_view>()({static_cast<const char*>(row), rows.rowBytes});
  }
  return hash;
}

/// 0 if it cannot be read.
std::uint64_t hashOnDevice(Transfer transfer, cl_command_queue queue) {
  const Bytes size = transfer.host.bytes().size();
  // NOLINTNEXTLINE(*-c-arrays): a vector would throw, and fill it first.
  const std::unique_ptr<std::byte[]> copy(new (std::nothrow) std::byte[size]);
  transfer.direction = Direction::down;
  transfer.host.start = copy.get();
  if (!copy || transfer.enqueue(queue, transfer.host, 0, {}, nullptr) != CL_SUCCESS) return 0;
  return driver().clFinish(queue) == CL_SUCCESS ? hashOf(transfer.host) : 0;
}

}  // namespace

void noteHost(const Call& call, const void* host) {
  if (host == nullptr) return;
  call.record().hostAddress = addressOf(host);
  call.record().host = hostRanges().kindAt(host);
}

void noteRegion(const Call& call, const std::size_t* region, const Memory* memory) {
  if (region == nullptr) return;
  const std::size_t pixel = memory == nullptr ? 0 : memory->pixelBytes;
  call.record().bytes = std::max<std::size_t>(pixel, 1) * region[0] * region[1] * region[2];
  for (std::size_t i = 0; i < 3 && pixel != 0; ++i) {
    call.record().range.at(i) = static_cast<std::uint32_t>(region[i]);
  }
}

void noteContents(const Call& call, ConstRows rows) {
  format::Call& record = call.record();
  if (!writer().recordsContents() || !call.recorded() || !hostRanges().mayTouch(record.host))
    return;
  const std::uint64_t start = now();
  record.hash = hashOf(rows);
  writer().count(&format::Header::hashingTime, now() - start);
}

void checkLastWrite(const Call& call, const Stager::Request& write, Memory& memory) {
  format::Call& record = call.record();
  if (!writer().recordsContents() || !call.recorded()) return;
  LastWrite last;
  {
    const Lock lock;
    last = memory.lastWrite;
  }
  const bool inDoubt = last.likelyAgain && last.changes + 1 != record.changes &&
                       last.offset == record.offset && last.bytes == record.bytes;
  const bool inOrder = (call.queue()->properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
  if (!inDoubt || !inOrder || objects().unsetUserEvents != 0 || !write.transfer.liesIn(memory) ||
      !waitedForEarlier(write)) {
    return;
  }
  const std::uint64_t start = now();
  if (hashOnDevice(write.transfer, write.queue) == last.hash)
    record.changes = memory.changes = last.changes + 1;
  record.checking = now() - start;
  writer().count(&format::Header::hashingTime, record.checking);
}

void rememberWrite(const Call& call, Memory& memory) {
  const format::Call& record = call.record();
  if (record.hash == 0) return;
  const Lock lock;
  const bool likelyAgain = memory.lastWrite.hash == 0 || memory.lastWrite.hash == record.hash;
  memory.lastWrite = {record.hash, record.offset, record.bytes, record.changes, likelyAgain};
}

}  // namespace clferry::layer
