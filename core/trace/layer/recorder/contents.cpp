#include "core/trace/layer/recorder/contents.hpp"

#include "core/trace/layer/common/program_state.hpp"

namespace clferry::layer::recorder {
namespace {

/// Of the layer's copies that are on their way. Past this, a transfer gets no hash.
constexpr Bytes mostBytesInFlight = Bytes{512} << 20;

bool wantsHash(const Call& call, const Transfer& transfer, const Memory& memory) {
  return writer().detail() == format::Detail::contents && call.recorded() &&
         transfer.liesIn(memory.info);
}

/// It is the same however the bytes are cut into rows.
std::uint64_t hashOf(ConstRows rows) {
  const std::uint64_t start = now();
  if (!rows.padded()) rows = {rows.start, rows.bytes().size(), 1};
  constexpr std::size_t blockBytes = 4096;
  std::array<std::byte, blockBytes> block{};
  std::size_t filled = 0;
  std::uint64_t hash = 0;
  for (std::size_t y = 0; y < rows.count; ++y) {
    for (auto rest = rows.row(y); !rest.empty();) {
      const auto part = rest.first(std::min(rest.size(), blockBytes - filled));
      rest = rest.subspan(part.size());
      if (part.size() < blockBytes) std::memcpy(&block.at(filled), part.data(), part.size());
      filled = (filled + part.size()) % blockBytes;
      if (filled == 0) hash = hashWith(hash, part.size() < blockBytes ? block : part);
    }
  }
  writer().addHashingTime(now() - start);
  return keyed(hashWith(hash, std::span(block).first(filled)));
}

/// Null if there is no room for it.
std::shared_ptr<std::byte> memoryForCopy(Bytes bytes) {
  static std::atomic<Bytes> inFlight = 0;
  const bool allowed = inFlight.fetch_add(bytes) < mostBytesInFlight;
  return {allowed ? new (std::nothrow) std::byte[bytes] : nullptr, [bytes](const std::byte* copy) {
            delete[] copy;
            inFlight -= bytes;
          }};
}

/// Puts a read of the same region just before the program's command, and hashes what it brings.
void readBefore(const Call& call, const TransferCall& wanted, std::uint64_t& hash) {
  Transfer read = wanted.transfer;
  const std::shared_ptr<std::byte> copy = memoryForCopy(read.bytes());
  if (!copy) return;
  read.direction = Direction::down;
  read.host = {copy.get(), read.host.rowBytes, read.host.count};
  Call check(functionNamed("clferry's check of the contents", Action::check), call.queue(),
             wanted.waitList);
  cl_event* event = check.eventPlace(nullptr);
  if (event == nullptr) return;
  check.setAfterwards([copy, rows = read.host, &hash] { hash = hashOf(rows); });
  check.begin();
  check.end(read.enqueue(driver(), wanted.queue, read.host, 0, wanted.waitList, event));
}

}  // namespace

// A read that does not block ends unseen, and its memory is then the program's to change or free.
// And nothing but the object itself can say whether an upload is needed.
void hashOnDevice(const Call& call, const TransferCall& wanted, const Memory& memory) {
  constexpr cl_mem_flags unreadable = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY;
  if (!wantsHash(call, wanted.transfer, memory) || !wanted.plain || !call.queue() ||
      call.queue()->outOfOrder || !call.queue()->profiling || (memory.info.flags & unreadable) != 0)
    return;
  if (wanted.transfer.direction == Direction::down) {
    if (!wanted.blocking) readBefore(call, wanted, call.data().hash);
  } else if (memory.lastUpload != 0 && memory.repeats) {
    readBefore(call, wanted, call.data().held);
  }
}

void hashOnHost(const Call& call, const TransferCall& done, const Memory& memory) {
  const Transfer& transfer = done.transfer;
  const bool upload = transfer.direction == Direction::up;
  if (!wantsHash(call, transfer, memory) || !mayTouch(transfer.host.start)) return;
  // Until a user event is set, another thread may still be filling the memory.
  if (!done.blocking && (!upload || awaitsUserEvent())) return;
  const std::uint64_t hash = call.data().hash = hashOf(transfer.host);
  const Lock lock;
  if (Memory* known = upload ? shared<Memories>().find(lock, transfer.object) : nullptr) {
    known->repeats = known->lastUpload == 0 || known->lastUpload == hash;
    known->lastUpload = hash;
  }
}

}  // namespace clferry::layer::recorder
