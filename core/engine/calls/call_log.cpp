#include "core/engine/calls/call_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/units.hpp"
#include "core/engine/opencl/pinned_memory.hpp"

namespace clferry {

void CallLog::begin() {
  calls_.clear();
  objects_.clear();
  references_.clear();
  named_.clear();
  arguments_.clear();
  enter(Phase::work);
  resume();
}

void CallLog::pause() {
  if (listening() == this) listening() = nullptr;
}

void CallLog::enter(const Phase& phase) {
  if (calls_.empty() || phase_ != phase.name) phaseBegan_ = calls_.size();
  phase_ = phase.name;
}

void CallLog::add(StepCall call) {
  constexpr std::size_t most = 60;
  call.phase = phase_;
  const auto inPhase = std::span(calls_).subspan(phaseBegan_);
  const auto like = std::ranges::find_if(inPhase, [&](const StepCall& other) {
    return other.function == call.function && other.arguments == call.arguments;
  });
  if (like != inPhase.end()) {
    ++like->count;
  } else if (calls_.size() < most) {
    calls_.push_back(std::move(call));
  } else if (calls_.size() == most) {
    calls_.push_back({phase_, "further calls", {}});
  } else {
    ++calls_.back().count;
  }
}

void CallLog::addMove(std::string function, const Place& from, const Place& to,
                      std::string_view amount) {
  add({.phase = {},
       .function = std::move(function),
       .arguments = fmt::format("{} → {}, {}", from.name, to.name, amount),
       .from = from,
       .to = to});
}

Place CallLog::placeOf(cl_mem object) {
  if (const auto known = objects_.find(object); known != objects_.end()) return known->second;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  clGetMemObjectInfo(object, CL_MEM_TYPE, sizeof type, &type, nullptr);
  const std::string_view kind = type == CL_MEM_OBJECT_BUFFER ? "Buffer" : "Image";
  const auto before = std::ranges::count_if(
      objects_, [&](const auto& each) { return each.second.name.starts_with(kind); });
  return objects_[object] = {Side::device, fmt::format("{} {}", kind, before + 1)};
}

Place CallLog::placeOf(const void* host) const {
  if (const auto after = named_.upper_bound(host); after != named_.begin()) {
    const auto& [start, named] = *std::prev(after);
    const void* end = static_cast<const std::byte*>(start) + named.first;
    if (std::less()(host, end)) return {Side::host, std::string(named.second)};
  }
  return {Side::host, PinnedMemory::holds(host) ? "Pinned memory" : "Ordinary memory"};
}

bool CallLog::changeHolds(const void* object, int by) {
  const auto made = references_.find(object);
  return made != references_.end() && (made->second += by) == 0;
}

void logHostCopy(std::size_t bytes, const void* from, const void* to) {
  CallLog::with([&](CallLog& log) {
    log.addMove("memcpy", log.placeOf(from), log.placeOf(to), formatBytes(bytes));
  });
}

void logNewArray(std::string_view function, std::span<const std::byte> array) {
  CallLog::with([&](CallLog& log) {
    log.name(array.data(), array.size(), "Second array");
    const Place place = log.placeOf(array.data());
    log.add({.phase = {},
             .function = std::string(function),
             .arguments = fmt::format("{}, as {}", formatBytes(array.size()), place.name),
             .makes = place});
  });
}

void logOtherWork(std::string_view function, std::string_view arguments) {
  CallLog::with(
      [&](CallLog& log) { log.add({{}, std::string(function), std::string(arguments)}); });
}

}  // namespace clferry
