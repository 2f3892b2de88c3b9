#include "core/trace/trace_file.hpp"

#include <QFile>
#include <atomic>
#include <bit>

#include "core/storage/save_file.hpp"
#include "core/trace/reading/layout.hpp"
#include "core/trace/reading/trace_builder.hpp"

namespace clferry::trace {
namespace {

using format::chunkBytes;

/// A trace file with its header mapped, since the program's processes may still be changing that.
class MappedTrace {
 public:
  explicit MappedTrace(const QString& path) : file_(path) {
    if (!file_.open(QIODevice::ReadWrite | QIODevice::ExistingOnly | QIODevice::Unbuffered)) {
      throw writeError(path, file_);
    }
    headerOf(file_);
    void* mapped = file_.map(0, sizeof(format::Header));
    if (mapped == nullptr) throw writeError(path, file_);
    header_ = static_cast<format::Header*>(mapped);
  }

  format::Header& header() { return *header_; }

  /// Takes room for whole chunks after all others, whatever the limit, and gives its place.
  std::uint64_t take(std::uint64_t bytes) {
    const std::atomic_ref<std::uint64_t> used(header_->used);
    std::uint64_t before = used.load();
    std::uint64_t place = 0;
    do {
      // A writer that met the limit has counted chunks that it never got.
      place = std::max(std::min(before, header_->limit), static_cast<std::uint64_t>(file_.size()));
      place = (place + chunkBytes - 1) / chunkBytes * chunkBytes;
    } while (!used.compare_exchange_weak(before, place + bytes));
    return place;
  }

  void write(std::uint64_t place, const std::string& bytes) {
    if (!file_.seek(static_cast<qint64>(place)) ||
        file_.write(bytes.data(), std::ssize(bytes)) != std::ssize(bytes)) {
      throw writeError(file_.fileName(), file_);
    }
  }

 private:
  QFile file_;
  format::Header* header_ = nullptr;
};

std::string chunkOf(std::string_view bytes) {
  std::string chunk(chunkBytes, '\0');
  bytes.copy(chunk.data(), chunk.size());
  return chunk;
}

}  // namespace

void createTrace(const QString& path, format::Detail detail, Bytes limit) {
  const auto header = std::bit_cast<std::array<char, sizeof(format::Header)>>(
      format::Header{.detail = detail, .limit = limit, .start = format::now()});
  const std::string first = chunkOf({header.begin(), header.end()});
  QFile file(path);
  if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly) ||
      file.write(first.data(), std::ssize(first)) < 0 || writingFailed(file)) {
    throw writeError(path, file);
  }
}

void endTrace(const QString& path, int status) {
  const std::uint64_t now = format::now();
  MappedTrace file(path);
  file.header().status = status;
  std::atomic_ref<std::uint64_t>(file.header().end).store(now);
}

void addChunks(const QString& path, std::span<const std::string> chunks) {
  if (chunks.empty()) return;
  MappedTrace file(path);
  const std::uint64_t place = file.take(chunks.size() * chunkBytes);
  for (std::size_t i = 0; i < chunks.size(); ++i)
    file.write(place + i * chunkBytes, chunkOf(chunks[i]));
}

void saveNotes(const QString& path, const Notes& notes) {
  constexpr std::size_t room = chunkBytes - sizeof(format::Note) - 1;
  const std::string text = encodeNotes(notes);
  const std::size_t pieces = (text.size() + room - 1) / room;
  MappedTrace file(path);
  // Their place serves as their number, so later notes have a higher one.
  const std::uint64_t place = file.take(pieces * chunkBytes);
  for (std::size_t i = 0; i < pieces; ++i) {
    const auto piece = std::string_view(text).substr(i * room, room);
    file.write(place + i * chunkBytes, chunkOf(bytesOf(format::Note{.number = place}, piece)));
  }
}

Trace readTrace(const QString& path) {
  if (isSpecialFile(path)) throw readError(path, "it is a pipe or a device; name a saved trace");
  QFile file(path);
  openToRead(file);
  const format::Header header = headerOf(file);
  const auto size = static_cast<std::uint64_t>(file.size());
  TraceBuilder builder(header, size);
  std::vector<char> chunk(chunkBytes);
  for (std::uint64_t place = chunkBytes; place < size; place += chunkBytes) {
    const qint64 got =
        file.seek(static_cast<qint64>(place)) ? file.read(chunk.data(), std::ssize(chunk)) : -1;
    if (got < 0) throw readError(path, file.errorString().toStdString() + "; check the disk");
    builder.addChunk(std::span(chunk).first(static_cast<std::size_t>(got)));
  }
  return std::move(builder).finish();
}

}  // namespace clferry::trace
