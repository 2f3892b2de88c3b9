#include "core/trace/reading/trace_builder.hpp"

#include <QString>
#include <algorithm>
#include <climits>
#include <utility>

#include <fmt/format.h>

#include "core/storage/printable.hpp"
#include "core/trace/lines/find_origins.hpp"

namespace clferry::trace {
namespace {

DeviceType typeOfDevice(std::uint64_t bits) {
  if ((bits & 4U) != 0) return DeviceType::gpu;
  if ((bits & 2U) != 0) return DeviceType::cpu;
  return (bits & 8U) != 0 ? DeviceType::accelerator : DeviceType::other;
}

std::uint32_t lastPlaceIn(const auto& table) {
  return static_cast<std::uint32_t>(table.size() - 1);
}

std::uint32_t placeOf(const auto& places, Id id) {
  const auto found = places.find(id);
  return found == places.end() ? 0 : found->second;
}

/// Adds the list that follows a record, or as much of it as there is.
template <class Record, class T>
void appendList(const Record& first, RawBytes record, std::vector<T>& list) {
  const RawBytes rest = record.subspan(sizeof first);
  for (std::size_t i = 0; i < std::min<std::size_t>(first.count, rest.size() / sizeof(T)); ++i)
    list.push_back(valueAt<T>(rest.subspan(i * sizeof(T))).value());
}

}  // namespace

TraceBuilder::TraceBuilder(const format::Header& header, Bytes fileSize) : header_(header) {
  // Room that stays unused is never touched, and growing would hold the calls twice.
  trace_.calls.reserve(std::min<Bytes>(fileSize / (2 * sizeof(format::Call)), Bytes{1} << 23));
  trace_.format = header.format;
  if (header.end != 0) {
    trace_.status = header.status;
    trace_.wall = sinceStart(header.end);
    trace_.damaged = header.stoppedAt == 0 && fileSize < header.used;
  }
  if (header.stoppedAt != 0) trace_.stoppedAt = sinceStart(header.stoppedAt);
  if (header.detail == format::Detail::contents) trace_.hashing = boundedTime(header.hashingTime);
  trace_.countsOnly = header.detail == format::Detail::counts;
}

Nanos TraceBuilder::sinceStart(std::uint64_t time) const {
  return boundedTime(time - std::min(time, header_.start));
}

void TraceBuilder::addChunk(RawBytes chunk) {
  callIsOpen_ = false;
  addRecords(chunk, header_.format == 1);
}

void TraceBuilder::addRecords(RawBytes records, bool ofFormat1) {
  while (const auto head = valueAt<format::Head>(records)) {
    if (head->size == 0) return;
    if (head->size % 8 != 0 || head->size > records.size()) {
      trace_.damaged = true;
      return;
    }
    const RawBytes record = records.first(head->size);
    records = records.subspan(head->size);
    if (!ofFormat1) {
      if (!addRecord(head->kind, record)) trace_.damaged = true;
    } else if (const auto migrated = format1_.migrated(head->kind, record)) {
      addRecords(*migrated, false);
    } else {
      trace_.damaged = true;
    }
  }
}

template <class Record>
bool TraceBuilder::addAs(RawBytes record) {
  const auto value = valueAt<Record>(record);
  if (value) add(*value, record);
  return value.has_value();
}

bool TraceBuilder::addRecord(format::Kind kind, RawBytes record) {
  using format::Kind;
  switch (kind) {
    case Kind::process: return addAs<format::Process>(record);
    case Kind::text: return addAs<format::Text>(record);
    case Kind::note: return addAs<format::Note>(record);
    case Kind::device: return addAs<format::Device>(record);
    case Kind::thread: return addAs<format::Thread>(record);
    case Kind::queue: return addAs<format::Queue>(record);
    case Kind::frame: return addAs<format::Frame>(record);
    case Kind::scriptFrame: return addAs<format::ScriptFrame>(record);
    case Kind::stack: return addAs<format::Stack>(record);
    case Kind::look: return addAs<format::Look>(record);
    case Kind::seen: return !trace_.looks.empty() && addAs<format::Seen>(record);
    case Kind::kernel: return addAs<format::Kernel>(record);
    case Kind::arguments: return addAs<format::Arguments>(record);
    case Kind::tally: return addAs<format::Tally>(record);
    case Kind::fix: return addAs<format::Fix>(record);
    case Kind::call: callIsOpen_ = false; return addAs<format::Call>(record) && callIsOpen_;
    case Kind::command: return callIsOpen_ && addAs<format::Command>(record);
    case Kind::waitList: return callIsOpen_ && addAs<format::WaitList>(record);
    case Kind::data: return callIsOpen_ && addAs<format::Data>(record);
    case Kind::launch: return callIsOpen_ && addAs<format::Launch>(record);
    case Kind::build: return callIsOpen_ && addAs<format::Build>(record);
    default: return true;  // A later clferry wrote it.
  }
}

void TraceBuilder::add(const format::Process& process, RawBytes record) {
  programs_[process.process] = printable(fileNameIn(textAfter<format::Process>(record)));
  trace_.wall = std::max(trace_.wall, sinceStart(process.time));
}

void TraceBuilder::add(const format::Text& text, RawBytes record) {
  texts_[text.id] = textAfter<format::Text>(record);
}

void TraceBuilder::add(const format::Note& note, RawBytes record) {
  notes_[note.number] += textAfter<format::Note>(record);
}

// Each process has an id of its own for a device.
void TraceBuilder::add(const format::Device& device, RawBytes record) {
  const QString text = QString::fromStdString(textAfter<format::Device>(record));
  const auto line = [&](int at) { return printable(text.section('\n', at, at).toStdString()); };
  const Device added{line(0),
                     line(1),
                     typeOfDevice(device.type),
                     device.sharesHostMemory != 0,
                     device.allowsUnevenGroups != 0,
                     device.place,
                     std::max(device.units, 1U),
                     line(2)};
  auto& all = trace_.devices;
  const auto same = std::find_if(all.begin() + 1, all.end(), [&](const Device& other) {
    return other.platform == added.platform && other.name == added.name &&
           other.place == added.place;
  });
  devices_[device.id] = static_cast<std::uint32_t>(same - all.begin());
  if (same == all.end()) all.push_back(added);
}

void TraceBuilder::add(const format::Thread& thread, RawBytes) { threads_[thread.id] = thread; }

void TraceBuilder::add(const format::Queue& queue, RawBytes) {
  madeQueues_[queue.id] = {{}, queue.outOfOrder != 0, queue.profilingAdded != 0};
}

void TraceBuilder::add(const format::Frame& frame, RawBytes) {
  const auto [module, isNew] = modules_.try_emplace(frame.module, lastPlaceIn(trace_.modules) + 1);
  if (isNew) trace_.modules.push_back(texts_[frame.module]);
  const std::string& path = trace_.modules.at(module->second);
  trace_.sites.push_back({frame.id, module->second, frame.address, placeOf(sites_, frame.caller),
                          fmt::format("{}+{:#x}", printable(fileNameIn(path)), frame.address)});
  sites_[frame.id] = lastPlaceIn(trace_.sites);
}

void TraceBuilder::add(const format::ScriptFrame& frame, RawBytes) {
  const Line source{printable(texts_[frame.file].substr(0, PATH_MAX)),
                    static_cast<int>(std::min<std::uint32_t>(frame.line, INT_MAX)),
                    printable(texts_[frame.function].substr(0, NAME_MAX))};
  trace_.sites.push_back({frame.id, 0, 0, placeOf(sites_, frame.caller), source.text(), source});
  sites_[frame.id] = lastPlaceIn(trace_.sites);
}

void TraceBuilder::add(const format::Stack& stack, RawBytes) {
  const std::uint32_t script = placeOf(sites_, stack.script);
  const std::uint32_t native = placeOf(sites_, stack.native);
  if (native != 0)
    trace_.sites.push_back({.id = stack.id, .caller = script, .text = {}, .native = native});
  sites_[stack.id] = native == 0 ? script : lastPlaceIn(trace_.sites);
}

void TraceBuilder::add(const format::Look& look, RawBytes) {
  auto& looks = trace_.looks;
  looks.push_back(std::max(sinceStart(look.time), looks.empty() ? Nanos() : looks.back()));
}

void TraceBuilder::add(const format::Seen& seen, RawBytes) {
  const Stay next{{lastPlaceIn(trace_.looks)}, placeOf(sites_, seen.frame)};
  closeStay(std::exchange(openStays_[seen.thread], next), next.looks.first);
}

void TraceBuilder::closeStay(Stay stay, std::size_t end) {
  stay.looks.count = static_cast<std::uint32_t>(end - stay.looks.first);
  if (stay.site != 0 && stay.looks.count > 0) trace_.stays.push_back(stay);
}

void TraceBuilder::add(const format::Kernel& kernel, RawBytes) {
  trace_.kernels.push_back(
      {nameOf(kernel.name), kernel.code, kernel.allowsUnevenGroups != 0, kernel.program});
  kernels_[kernel.id] = lastPlaceIn(trace_.kernels);
}

void TraceBuilder::add(const format::Arguments& arguments, RawBytes record) {
  appendList(arguments, record, trace_.argumentLists.emplace_back());
  argumentLists_[arguments.id] = lastPlaceIn(trace_.argumentLists);
}

void TraceBuilder::add(const format::Tally& tally, RawBytes) {
  trace_.tallies.push_back({nameOf(tally.function), tally.calls, boundedTime(tally.time)});
}

void TraceBuilder::add(const format::Fix& fix, RawBytes record) {
  Fixed& sum = trace_.fixes[printable(textAfter<format::Fix>(record))];
  sum = {sum.calls + fix.calls, sum.bytes + fix.bytes};
}

void TraceBuilder::add(const format::Call& call, RawBytes) {
  callIsOpen_ = call.start >= header_.start;
  if (!callIsOpen_) return;
  const format::Thread& thread = threads_[call.thread];
  trace_.calls.push_back({.start = sinceStart(call.start),
                          .end = sinceStart(std::max(call.start, call.end)),
                          .action = call.action <= Action::check ? call.action : Action::unknown,
                          .returned = call.end != 0,
                          .onSecondaryThread = thread.isSecondary != 0,
                          .skippable = call.skippable != 0,
                          .error = static_cast<std::int16_t>(call.error),
                          .function = nameOf(call.function),
                          .site = placeOf(sites_, call.frame),
                          .thread = call.thread,
                          .process = thread.process,
                          .device = call.device});
  trace_.wall = std::max(trace_.wall, trace_.calls.back().end);
}

void TraceBuilder::add(const format::Command& command, RawBytes) {
  Call& call = trace_.calls.back();
  if (call.stamps) return;
  call.blocking = command.blocking != 0;
  call.leftOut = command.leftOut != 0;
  call.event = command.event;
  call.series = command.series;
  clocks_.note(call, command);
  if (command.queue == 0) return;
  const auto [entry, isNew] = queues_.try_emplace(command.queue, lastPlaceIn(trace_.queues) + 1);
  call.queue = entry->second;
  if (isNew)
    trace_.queues.emplace_back(madeQueues_[command.queue]).name =
        fmt::format("Queue {}", call.queue);
}

void TraceBuilder::add(const format::WaitList& list, RawBytes record) {
  const std::size_t first = trace_.awaited.size();
  appendList(list, record, trace_.awaited);
  trace_.calls.back().waitList = {static_cast<std::uint32_t>(first),
                                  static_cast<std::uint32_t>(trace_.awaited.size() - first)};
}

void TraceBuilder::add(const format::Data& data, RawBytes) {
  Call& call = trace_.calls.back();
  call.host = data.host <= HostMemory::svm ? data.host : HostMemory::none;
  call.image = data.image != 0;
  call.intoNewPages = data.intoNewPages != 0;
  call.object = data.object;
  call.source = data.source;
  call.flags = data.flags;
  call.bytes = data.bytes;
  call.offset = data.offset;
  call.hostAddress = data.hostAddress;
  call.hash = data.hash;
  call.held = data.held;
  call.range = data.pixels;
}

void TraceBuilder::add(const format::Launch& launch, RawBytes) {
  Call& call = trace_.calls.back();
  call.kernel = launch.kernel;
  call.arguments = launch.arguments;
  call.range = launch.range;
  std::ranges::transform(launch.group, call.group.begin(),
                         [](std::uint32_t side) { return static_cast<std::uint16_t>(side); });
}

void TraceBuilder::add(const format::Build& build, RawBytes) {
  trace_.calls.back().hash = build.hash;
}

std::uint32_t TraceBuilder::nameOf(Id text) {
  const auto [known, isNewText] = namesOfTexts_.try_emplace(text);
  if (!isNewText || !texts_.contains(text)) return known->second;
  const std::string name = printable(texts_.at(text));
  const auto [entry, isNew] = names_.try_emplace(name, lastPlaceIn(trace_.names) + 1);
  if (isNew) trace_.names.push_back(name);
  return known->second = entry->second;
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
  findOrigins(trace_);
}

void TraceBuilder::nameThreads() {
  std::map<std::string, std::size_t> namesakes;
  std::map<std::uint32_t, std::pair<std::string, std::size_t>> processes;
  Places threads;
  for (Call& call : trace_.calls) {
    std::uint32_t& place = threads[call.thread];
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

Trace TraceBuilder::finish() && {
  auto& calls = trace_.calls;
  clocks_.bringToHost(calls);
  for (const Call& call : calls) {
    if (call.stamps && !trace_.status) trace_.wall = std::max(trace_.wall, call.stamps->high);
  }
  std::erase_if(calls, [](const Call& call) {
    return call.action == Action::idle && call.end == call.start;
  });
  trace_.names.emplace_back("Waiting with no call");
  for (Call& call : calls) {
    call.device = placeOf(devices_, call.device);
    call.kernel = placeOf(kernels_, call.kernel);
    call.arguments = placeOf(argumentLists_, call.arguments);
    if (call.action == Action::idle) call.function = lastPlaceIn(trace_.names);
    if (!call.returned) call.end = std::max(call.start, trace_.stoppedAt.value_or(trace_.wall));
    if (!call.stamps) continue;
    call.stamps = {std::min(call.stamps->low, trace_.wall),
                   std::min(call.stamps->high, trace_.wall)};
  }
  if (!std::ranges::is_sorted(calls, {}, &Call::start)) {
    std::ranges::stable_sort(calls, {}, &Call::start);
  }
  for (const auto& [thread, stay] : openStays_) closeStay(stay, trace_.looks.size());
  takeNotes();
  nameThreads();
  trace_.processes = programs_.size();
  return std::move(trace_);
}

}  // namespace clferry::trace
