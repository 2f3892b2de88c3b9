#include "core/trace/layer/common/trace_writer.hpp"

#include <cerrno>
#include <cstdlib>
#include <cstring>

#include <unistd.h>

namespace clferry::layer {

TraceWriter::TraceWriter() {
  const char* path = std::getenv(format::fileVariable);
  if (path == nullptr) return;
  const std::span<std::byte> first = file_.emplace(path).chunkAt(0);
  void* start = first.data();
  auto* header = static_cast<format::Header*>(start);
  if (header == nullptr || header->mark != format::magic || header->format != format::version ||
      header->end != 0) {
    file_.reset();
    return;
  }
  header_ = header;
  detail_ = header->detail;
  callers_ = first.subspan(format::callersAt);
}

void TraceWriter::addCaller(format::Caller caller) {
  const std::uint64_t place = addTo(header_->callers, 1) - 1;
  if (place >= callers_.size() / sizeof caller) return;
  void* entry = &callers_[place * sizeof caller];
  std::atomic_ref(*static_cast<format::Caller*>(entry)).store(caller);
}

bool TraceWriter::reserve(const Lock&, std::size_t bytes) {
  using format::chunkBytes;
  if (free_.size() >= bytes) return true;
  const std::atomic_ref stoppedAt(header_->stoppedAt);
  if (!file_ || stoppedAt != 0 || std::atomic_ref(header_->end) != 0) return false;
  const std::uint64_t end = addTo(header_->used, chunkBytes);
  free_ = end <= header_->limit ? file_->chunkAt(end - chunkBytes) : std::span<std::byte>();
  if (free_.empty()) stoppedAt = now();
  return !free_.empty();
}

void* TraceWriter::append(const Lock& lock, std::span<const std::byte> record,
                          std::span<const std::byte> list) {
  const std::size_t size = record.size() + (list.empty() ? 0 : format::roomAfter(list.size()));
  if (!reserve(lock, size)) return nullptr;
  void* place = free_.data();
  std::memcpy(place, record.data(), record.size());
  std::ranges::copy(list, free_.subspan(record.size()).begin());
  std::atomic_ref(static_cast<format::Head*>(place)->size)
      .store(static_cast<std::uint32_t>(size), std::memory_order_release);
  free_ = free_.subspan(size);
  return place;
}

Id TraceWriter::addText(const Lock& lock, std::string_view text) {
  const Id id = newId();
  add(lock, format::Text{.id = id}, text);
  return id;
}

std::uint32_t TraceWriter::process(const Lock& lock) {
  if (process_ == 0) {
    process_ = static_cast<std::uint32_t>(getpid());
    add(lock, format::Process{.time = now(), .process = process_},
        std::string_view(program_invocation_name));
  }
  return process_;
}

}  // namespace clferry::layer
