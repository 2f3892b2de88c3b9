#include "core/layer/recording/trace_writer.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace clferry::layer {
namespace {

using format::chunkBytes;

/// The program may close any descriptor and use its number again, so none is kept open.
class Reopened {
 public:
  explicit Reopened(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDWR | O_CLOEXEC)) {}  // NOLINT(*-vararg)
  ~Reopened() { close(descriptor_); }
  Reopened(const Reopened&) = delete;
  Reopened& operator=(const Reopened&) = delete;

  int operator()() const { return descriptor_; }

 private:
  int descriptor_;
};

}  // namespace

TraceWriter::TraceWriter() {
  const char* path = std::getenv(format::fileVariable);
  if (path == nullptr) return;
  const Reopened file(path_ = path);
  format::Header header;
  if (fstat(file(), &identity_) != 0 || read(file(), &header, sizeof header) != sizeof header ||
      header.mark != format::magic || header.format != format::version || header.end != 0) {
    return;
  }
  const std::uint64_t size = std::max(header.limit, chunkBytes);
  void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_SHARED, file(), 0);
  if (start == MAP_FAILED) return;
  file_ = {static_cast<std::byte*>(start), size};
  header_ = static_cast<format::Header*>(start);
}

// A full disk or a limit on the size of files would otherwise end the program with a signal.
bool TraceWriter::makeRoom(std::uint64_t place) const {
  rlimit allowed{};
  getrlimit(RLIMIT_FSIZE, &allowed);
  if (place + chunkBytes > std::min<std::uint64_t>(file_.size(), allowed.rlim_cur)) return false;
  const Reopened file(path_);
  struct stat found{};
  return fstat(file(), &found) == 0 && found.st_ino == identity_.st_ino &&
         posix_fallocate(file(), static_cast<off_t>(place), chunkBytes) == 0;
}

bool TraceWriter::takeChunk() {
  const std::atomic_ref stoppedAt(header_->stoppedAt);
  if (file_.empty() || stoppedAt != 0 || std::atomic_ref(header_->end) != 0) return false;
  const std::uint64_t place = count(&format::Header::used, chunkBytes) - chunkBytes;
  if (!makeRoom(place)) {
    stoppedAt = now();
    return false;
  }
  free_ = file_.subspan(place, chunkBytes);
  return true;
}

void* TraceWriter::append(const Lock&, format::Kind kind, std::span<const std::byte> record,
                          std::string_view text) {
  text = text.substr(0, chunkBytes / 2);
  const std::size_t size = record.size() + (text.empty() ? 0 : format::roomForText(text.size()));
  if (free_.size() < size && !takeChunk()) return nullptr;
  void* place = free_.data();
  std::memcpy(place, record.data(), record.size());
  std::ranges::copy(std::as_bytes(std::span(text)), free_.subspan(record.size()).begin());
  auto* head = static_cast<format::Head*>(place);
  head->kind = kind;
  std::atomic_ref(head->size).store(static_cast<std::uint32_t>(size), std::memory_order_release);
  free_ = free_.subspan(size);
  return place;
}

Id TraceWriter::addText(const Lock& lock, std::string_view text) {
  const Id id = newId();
  add(lock, format::Kind::text, format::Text{{}, id}, text);
  return id;
}

std::uint32_t TraceWriter::process(const Lock& lock) {
  if (process_ == 0) {
    process_ = static_cast<std::uint32_t>(getpid());
    add(lock, format::Kind::process, format::Process{{}, now(), process_}, program_invocation_name);
  }
  return process_;
}

}  // namespace clferry::layer
