#pragma once

#include <atomic>
#include <string>
#include <string_view>

#include <sys/stat.h>

#include "core/layer/driver.hpp"
#include "core/layer/format.hpp"

namespace clferry::layer {

namespace format = trace::format;
using format::Id;
using format::now;

/// Adds records to the trace file that the environment names, if it names one.
class TraceWriter {
 public:
  TraceWriter();

  [[nodiscard]] bool recordsCalls() const { return header_->detail != format::Detail::counts; }
  [[nodiscard]] bool recordsContents() const { return header_->detail == format::Detail::contents; }

  Id newId() { return static_cast<Id>(count(&format::Header::ids, 1)); }
  /// Gives the new sum.
  std::uint64_t count(std::uint64_t format::Header::* counter, std::uint64_t more) {
    return std::atomic_ref(header_->*counter) += more;
  }

  /// Gives the record's place in the file, or null once the trace is full.
  template <class Record>
  Record* add(const Lock& lock, format::Kind kind, const Record& record,
              std::string_view text = {}) {
    return static_cast<Record*>(append(lock, kind, std::as_bytes(std::span(&record, 1)), text));
  }
  Id addText(const Lock& lock, std::string_view text);
  /// Its number. The first time, it is added to the trace.
  std::uint32_t process(const Lock& lock);

  /// In a new child, which must not write in its parent's chunk.
  void leaveParent() {
    free_ = {};
    process_ = 0;
  }

 private:
  void* append(const Lock& lock, format::Kind kind, std::span<const std::byte> record,
               std::string_view text);
  bool takeChunk();
  [[nodiscard]] bool makeRoom(std::uint64_t place) const;

  format::Header withoutFile_{.detail = format::Detail::counts};
  format::Header* header_ = &withoutFile_;
  std::string path_;
  struct stat identity_{};
  std::span<std::byte> file_;
  std::span<std::byte> free_;  ///< Of this process's chunk.
  std::uint32_t process_ = 0;
};

inline TraceWriter& writer() { return shared<TraceWriter>(); }

}  // namespace clferry::layer
