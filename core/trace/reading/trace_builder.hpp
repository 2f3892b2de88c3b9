#pragma once

#include <map>
#include <unordered_map>

#include "core/trace/reading/device_clocks.hpp"
#include "core/trace/reading/layout.hpp"

namespace clferry::trace {

/// Makes a Trace of a file's chunks, and trusts no size, time or id in them. A record may come
/// before those that it names, so calls hold the file's ids until `finish`.
class TraceBuilder {
 public:
  TraceBuilder(const format::Header& header, Bytes fileSize);

  void addChunk(RawBytes chunk);
  Trace finish() &&;

 private:
  using Places = std::unordered_map<Id, std::uint32_t>;

  /// Whether the record made sense.
  bool add(format::Kind kind, RawBytes record);
  bool addCall(RawBytes record);
  void addDevice(const format::Device& device, std::string_view text);
  [[nodiscard]] Nanos sinceStart(std::uint64_t time) const;
  std::uint32_t nameAt(const std::string& name);
  void takeNotes();
  void nameThreads();
  void resolveIds();

  format::Header header_;
  Trace trace_;
  DeviceClocks clocks_;
  // From the file's ids to places in the trace's tables.
  Places texts_;
  Places devices_;
  Places sites_;
  std::unordered_map<std::string, std::uint32_t> names_;
  std::map<std::uint32_t, std::string> programs_;
  std::map<std::uint64_t, std::string> notes_;
};

}  // namespace clferry::trace
