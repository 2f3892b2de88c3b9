#pragma once

#include <atomic>
#include <optional>
#include <string_view>

#include "core/trace/layer/common/mapped_file.hpp"
#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {

using format::Id;
using format::now;

/// Adds to a number in the trace file, which other processes may be changing. Gives the sum.
inline std::uint64_t addTo(std::uint64_t& counter, std::uint64_t more) {
  return std::atomic_ref(counter) += more;
}

/// Adds records to the trace file that the environment names, if it names one.
class TraceWriter {
 public:
  TraceWriter();

  [[nodiscard]] format::Detail detail() const { return detail_; }
  Id newId() { return static_cast<Id>(addTo(header_->ids, 1)); }
  void addHashingTime(std::uint64_t time) { addTo(header_->hashingTime, time); }

  /// So that records of so many bytes come one after another. False once the trace is full.
  bool reserve(const Lock& lock, std::size_t bytes);

  /// Gives the record's place in the file, or null once the trace is full.
  template <class Record>
  Record* add(const Lock& lock, const Record& record, std::span<const std::byte> list = {}) {
    return static_cast<Record*>(append(lock, std::as_bytes(std::span(&record, 1)), list));
  }
  template <class Record>
  Record* add(const Lock& lock, const Record& record, std::string_view text) {
    return add(lock, record, std::as_bytes(std::span(text.substr(0, longestList))));
  }
  Id addText(const Lock& lock, std::string_view text);
  /// Its number. The first time, it is added to the trace.
  std::uint32_t process(const Lock& lock);

  /// Tells the sampler of a thread.
  void addCaller(format::Caller caller);

  /// In a new child, which must not write in its parent's chunk.
  void leaveParent() {
    free_ = {};
    process_ = 0;
  }

  /// In bytes, of what may follow a record.
  static constexpr std::size_t longestList = format::chunkBytes / 2;

 private:
  void* append(const Lock& lock, std::span<const std::byte> record,
               std::span<const std::byte> list);

  format::Header withoutFile_;
  format::Header* header_ = &withoutFile_;
  format::Detail detail_ = format::Detail::counts;
  std::optional<MappedFile> file_;
  std::span<std::byte> callers_;
  std::span<std::byte> free_;  ///< Of this process's chunk.
  std::uint32_t process_ = 0;
};

inline TraceWriter& writer() { return shared<TraceWriter>(); }

}  // namespace clferry::layer
