#include "core/trace/reading/trace_builder.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include <fmt/format.h>

#include "core/files/printable.hpp"
#include "core/trace/reading/actions.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// Calls `use` with a record and the text that follows it. False if it is too short for that.
template <class T>
bool withText(RawBytes record, auto use) {
  const auto value = valueAt<T>(record);
  if (!value) return false;
  const RawBytes rest = record.subspan(sizeof(T));
  use(*value, std::string(rest.begin(), std::ranges::find(rest, '\0')));
  return true;
}

std::string lastPartOf(const std::string& path) {
  return printable(path.substr(path.rfind('/') + 1));
}

DeviceType typeOfDevice(std::uint64_t bits) {
  if ((bits & 4U) != 0) return DeviceType::gpu;
  if ((bits & 2U) != 0) return DeviceType::cpu;
  return (bits & 8U) != 0 ? DeviceType::accelerator : DeviceType::other;
}

std::uint32_t lastPlaceIn(const auto& table) {
  return static_cast<std::uint32_t>(table.size() - 1);
}

}  // namespace

TraceBuilder::TraceBuilder(const format::Header& header, Bytes fileSize) : header_(header) {
  // Room that stays unused is never touched, and growing would hold the calls twice.
  trace_.calls.reserve(std::min<Bytes>(fileSize / sizeof(format::Call), Bytes{1} << 23));
  if (header.end != 0) {
    trace_.status = header.status;
    trace_.wall = sinceStart(header.end);
    trace_.damaged = header.stoppedAt == 0 && fileSize < header.used;
  }
  if (header.stoppedAt != 0) trace_.stoppedAt = sinceStart(header.stoppedAt);
  if (header.detail == format::Detail::contents) trace_.hashing = boundedTime(header.hashingTime);
  trace_.countsOnly = header.detail == format::Detail::counts;
  trace_.stagedCalls = header.stagedCalls;
  trace_.stagedBytes = header.stagedBytes;
}

Nanos TraceBuilder::sinceStart(std::uint64_t time) const {
  return boundedTime(time - std::min(time, header_.start));
}

void TraceBuilder::addChunk(RawBytes chunk) {
  while (const auto head = valueAt<format::Head>(chunk)) {
    if (head->size == 0) return;
    if (head->size % 8 != 0 || head->size > chunk.size()) {
      trace_.damaged = true;
      return;
    }
    if (!add(head->kind, chunk.first(head->size))) trace_.damaged = true;
    chunk = chunk.subspan(head->size);
  }
}

bool TraceBuilder::add(format::Kind kind, RawBytes record) {
  using format::Kind;
  switch (kind) {
    case Kind::call: return addCall(record);
    case Kind::process:
      return withText<format::Process>(record, [&](const auto& process, const std::string& path) {
        programs_[process.process] = lastPartOf(path);
        trace_.wall = std::max(trace_.wall, sinceStart(process.time));
      });
    case Kind::text:
      return withText<format::Text>(record, [&](const auto& text, const std::string& name) {
        texts_[text.id] = nameAt(printable(name));
      });
    case Kind::device:
      return withText<format::Device>(
          record, [&](const auto& device, const std::string& text) { addDevice(device, text); });
    case Kind::site:
      return withText<format::Site>(record, [&](const auto& site, const std::string& path) {
        trace_.sites.push_back({site.id, path, site.address, site.caller,
                                fmt::format("{}+{:#x}", lastPartOf(path), site.address)});
        sites_[site.id] = lastPlaceIn(trace_.sites);
      });
    case Kind::none: break;
    case Kind::note:
      return withText<format::Note>(
          record, [&](const auto& note, const std::string& text) { notes_[note.number] += text; });
  }
  return false;
}

bool TraceBuilder::addCall(RawBytes record) {
  const auto found = valueAt<format::Call>(record);
  if (!found || found->start < header_.start) return false;
  const format::Call& from = *found;
  // A damaged byte is no bool.
  const auto isSet = [&](std::size_t offset) { return record[offset] != 0; };
  const Call& call = trace_.calls.emplace_back(
      Call{.start = sinceStart(from.start),
           .end = sinceStart(std::max(from.start, from.end)),
           .checking = boundedTime(from.checking),
           .host = from.host <= HostMemory::svm ? from.host : HostMemory::none,
           .blocking = isSet(offsetof(format::Call, blocking)),
           .image = isSet(offsetof(format::Call, image)),
           .staged = isSet(offsetof(format::Call, staged)),
           .returned = from.end != 0,
           .error = from.error,
           .function = from.function,
           .site = from.site,
           .thread = from.thread,
           .process = from.process,
           .queue = from.queue,
           .device = from.device,
           .object = from.subject,
           .source = from.source,
           .flags = from.flags,
           .changes = from.changes,
           .bytes = from.bytes,
           .offset = from.offset,
           .hostAddress = from.hostAddress,
           .hash = from.hash,
           .range = from.range,
           .group = from.group});
  trace_.wall = std::max(trace_.wall, call.end);
  clocks_.note(trace_.calls.back(), from);
  return true;
}

void TraceBuilder::addDevice(const format::Device& device, std::string_view text) {
  const std::size_t cut = std::min(text.find('\n'), text.size());
  const Device added{printable(text.substr(0, cut)),
                     printable(text.substr(std::min(cut + 1, text.size()))),
                     typeOfDevice(device.type), device.sharesHostMemory != 0};
  auto& all = trace_.devices;
  const auto same = std::find_if(all.begin() + 1, all.end(), [&](const Device& other) {
    return other.platform == added.platform && other.name == added.name;
  });
  devices_[device.id] = static_cast<std::uint32_t>(same - all.begin());
  if (same == all.end()) all.push_back(added);
}

std::uint32_t TraceBuilder::nameAt(const std::string& name) {
  const auto [entry, isNew] = names_.try_emplace(name, lastPlaceIn(trace_.names) + 1);
  if (isNew) trace_.names.push_back(name);
  return entry->second;
}

// The newest may have been cut short, and then the ones before them count.
void TraceBuilder::takeNotes() {
  while (!notes_.empty()) {
    if (auto notes = decodeNotes(notes_.extract(std::prev(notes_.end())).mapped())) {
      trace_.notes = std::move(*notes);
      break;
    }
    trace_.damaged = true;
  }
  for (Site& site : trace_.sites) {
    const auto known = trace_.notes.sites.find(site.id);
    if (known != trace_.notes.sites.end()) site.text = printable(known->second);
  }
}

void TraceBuilder::nameThreads() {
  std::map<std::string, std::size_t> namesakes;
  std::map<std::uint32_t, std::pair<std::string, std::size_t>> processes;
  std::unordered_map<std::uint64_t, std::uint32_t> threads;
  for (Call& call : trace_.calls) {
    std::uint32_t& place = threads[(std::uint64_t{call.process} << 32U) | call.thread];
    if (place == 0) {
      auto& [name, count] = processes[call.process];
      if (count == 0) {
        name = programs_.contains(call.process) ? programs_.at(call.process) : "Program";
        if (const std::size_t nth = ++namesakes[name]; nth > 1) name += fmt::format(" ({})", nth);
      }
      trace_.threads.push_back(fmt::format("{}, thread {}", name, ++count));
      place = lastPlaceIn(trace_.threads);
    }
    call.thread = place;
  }
}

void TraceBuilder::resolveIds() {
  std::vector<Action> actions(trace_.names.size());
  std::ranges::transform(trace_.names, actions.begin(), actionOf);
  const auto placeOf = [](const Places& places, Id id) {
    const auto found = places.find(id);
    return found == places.end() ? 0 : found->second;
  };
  Places queues;
  for (Call& call : trace_.calls) {
    call.function = placeOf(texts_, call.function);
    call.action = actions[call.function];
    call.site = placeOf(sites_, call.site);
    call.device = placeOf(devices_, call.device);
    if (call.action == Action::launch) call.kernel = placeOf(texts_, std::exchange(call.object, 0));
    if (call.queue == 0) continue;
    const auto [entry, isNew] = queues.try_emplace(call.queue, lastPlaceIn(trace_.queues) + 1);
    if (isNew) trace_.queues.push_back(fmt::format("Queue {}", entry->second));
    call.queue = entry->second;
  }
}

Trace TraceBuilder::finish() && {
  auto& calls = trace_.calls;
  clocks_.bringToHost(calls);
  for (const Call& call : calls) {
    if (call.command && !trace_.status) trace_.wall = std::max(trace_.wall, call.command->high);
  }
  for (Call& call : calls) {
    if (!call.returned) call.end = std::max(call.start, trace_.stoppedAt.value_or(trace_.wall));
    if (!call.command) continue;
    call.command = {std::min(call.command->low, trace_.wall),
                    std::min(call.command->high, trace_.wall)};
  }
  if (!std::ranges::is_sorted(calls, {}, &Call::start)) {
    std::ranges::stable_sort(calls, {}, &Call::start);
  }
  takeNotes();
  nameThreads();
  resolveIds();
  trace_.processes = programs_.size();
  return std::move(trace_);
}

}  // namespace clferry::trace
