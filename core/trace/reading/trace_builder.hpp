#pragma once

#include <map>
#include <unordered_map>

#include "core/trace/reading/device_clocks.hpp"
#include "core/trace/reading/format1.hpp"

namespace clferry::trace {

/// Makes a Trace of a file's chunks, and trusts no size, time or id in them. A call's device,
/// kernel and arguments may be recorded after it, so it holds their ids until `finish`.
class TraceBuilder {
 public:
  TraceBuilder(const format::Header& header, Bytes fileSize);

  void addChunk(RawBytes chunk);
  Trace finish() &&;

 private:
  /// From the file's ids to places in one of the trace's tables.
  using Places = std::unordered_map<Id, std::uint32_t>;

  void addRecords(RawBytes records, bool ofFormat1);
  /// Whether the record made sense.
  bool addRecord(format::Kind kind, RawBytes record);

  // Each is given all of its record's bytes too.
  void add(const format::Process& process, RawBytes record);
  void add(const format::Text& text, RawBytes record);
  void add(const format::Note& note, RawBytes record);
  void add(const format::Device& device, RawBytes record);
  void add(const format::Thread& thread, RawBytes record);
  void add(const format::Queue& queue, RawBytes record);
  void add(const format::Frame& frame, RawBytes record);
  void add(const format::ScriptFrame& frame, RawBytes record);
  void add(const format::Stack& stack, RawBytes record);
  void add(const format::Look& look, RawBytes record);
  void add(const format::Seen& seen, RawBytes record);
  void add(const format::Kernel& kernel, RawBytes record);
  void add(const format::Arguments& arguments, RawBytes record);
  void add(const format::Tally& tally, RawBytes record);
  void add(const format::Fix& fix, RawBytes record);
  void add(const format::Call& call, RawBytes record);
  void add(const format::Command& command, RawBytes record);
  void add(const format::WaitList& list, RawBytes record);
  void add(const format::Data& data, RawBytes record);
  void add(const format::Launch& launch, RawBytes record);
  void add(const format::Build& build, RawBytes record);
  template <class Record>
  bool addAs(RawBytes record);

  [[nodiscard]] Nanos sinceStart(std::uint64_t time) const;
  std::uint32_t nameOf(Id text);
  void closeStay(Stay stay, std::size_t end);
  void takeNotes();
  void nameThreads();

  format::Header header_;
  Trace trace_;
  Format1 format1_;
  DeviceClocks clocks_;
  bool callIsOpen_ = false;  ///< Parts belong to the last call.
  Places namesOfTexts_;
  Places devices_;
  Places sites_;
  Places kernels_;
  Places argumentLists_;
  Places queues_;  ///< Only those that have a call.
  Places modules_;
  std::unordered_map<Id, Stay> openStays_;  ///< By their threads.
  std::unordered_map<Id, format::Thread> threads_;
  std::unordered_map<Id, Queue> madeQueues_;
  std::unordered_map<Id, std::string> texts_;
  std::unordered_map<std::string, std::uint32_t> names_;
  std::map<std::uint32_t, std::string> programs_;
  std::map<std::uint64_t, std::string> notes_;
};

}  // namespace clferry::trace
