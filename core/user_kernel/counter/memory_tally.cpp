#include "core/user_kernel/counter/memory_tally.hpp"

#include <cstdlib>
#include <utility>

namespace clferry::user {
namespace {

std::int64_t distanceFrom(std::uint64_t from, std::uint64_t to) {
  return static_cast<std::int64_t>(to - from);
}

/// Zero unless it is at least half of all.
std::int64_t commonest(const std::map<std::int64_t, std::uint64_t>& distances) {
  std::uint64_t all = 0;
  for (const auto& [distance, count] : distances) all += count;
  const auto most =
      std::ranges::find_if(distances, [all](const auto& each) { return 2 * each.second >= all; });
  return most == distances.end() ? 0 : most->first;
}

std::uint64_t takingPart(const MemoryRequest& request) {
  return static_cast<std::uint64_t>(
      std::ranges::count_if(request.offsets, [](const auto& each) { return each.has_value(); }));
}

}  // namespace

void MemoryTally::addAccess(const Key& key, std::uint64_t offset, std::size_t bytes) {
  OfKey& own = keys_[key];
  ++own.counts.accesses;
  own.counts.bytes += bytes;
  OfBuffer& buffer = buffers_[{key.space, key.buffer}];
  if (key.kind == AccessKind::load) {
    ++buffer.counts.reads;
    buffer.read.insert(offset);
  } else if (key.kind == AccessKind::atomic) {
    ++buffer.counts.atomics;
    buffer.updated.insert(offset);
    buffer.updatedInSample.insert(offset);
  }
  if (key.space == Space::local) return;
  // Each buffer starts at a page of its own, as large allocations do.
  own.counts.fetchedLines += cache_.touch((std::uint64_t{key.buffer} << 40) + offset, bytes);
  if (own.used.insert(offset).second) own.counts.usedBytes += bytes;
  if (buffer.used.insert(offset).second) buffer.counts.usedBytes += bytes;
  const std::int64_t step = distanceFrom(std::exchange(own.last, offset).value_or(offset), offset);
  if (std::cmp_less_equal(std::abs(step), std::max(bytes, model::cacheLineBytes))) return;
  ++own.counts.jumps;
  ++own.steps[step];
}

void MemoryTally::addRequest(const Key& key, const MemoryRequest& request) {
  OfKey& own = keys_[key];
  const RequestCost cost = key.space == Space::global ? sectorsOf(request) : passesOf(request);
  ++own.counts.requests;
  own.counts.cost += cost.cost;
  own.counts.ideal += cost.ideal;
  own.counts.words += cost.words;
  own.counts.crowded += cost.crowded;

  auto& [count, example] = own.examples[cost.cost];
  ++count;
  if (takingPart(request) > takingPart(example)) example = request;

  bool oneAddress = takingPart(request) > 1;
  std::optional<std::uint64_t> before;
  for (const auto& offset : request.offsets) {
    if (!offset) continue;
    if (before) ++own.strides[distanceFrom(*before, *offset)];
    oneAddress = oneAddress && before.value_or(*offset) == *offset;
    before = offset;
  }
  if (oneAddress && key.kind == AccessKind::load)
    buffers_[{key.space, key.buffer}].counts.broadcastReads += takingPart(request);
}

void MemoryTally::endGroup() {
  for (auto& [key, buffer] : buffers_) {
    buffer.counts.placesRead += std::exchange(buffer.read, {}).size();
    buffer.counts.placesUpdated += std::exchange(buffer.updated, {}).size();
  }
}

void MemoryTally::leap() {
  cache_ = {};
  for (auto& [key, own] : keys_) {
    own.used.clear();
    own.last.reset();
  }
  for (auto& [key, buffer] : buffers_) buffer.used.clear();
}

void MemoryTally::fill(LaunchCounts& counts, std::span<const SourceLine> lines,
                       const BufferNames& names) const {
  const auto nameOfBuffer = [&](Space space, std::size_t number) {
    const auto found = names.find({space, number});
    return found == names.end() ? "memory " + std::to_string(number) : found->second;
  };
  for (const auto& [key, own] : keys_) {
    if (own.examples.empty()) continue;
    AccessCounts& added = counts.accesses.emplace_back(own.counts);
    added.at = lines[key.line];
    added.space = key.space;
    added.kind = key.kind;
    added.buffer = nameOfBuffer(key.space, key.buffer);
    added.stride = commonest(own.strides);
    added.step = commonest(own.steps);
    const auto shareOfCost = [](const auto& each) { return each.first * each.second.first; };
    added.usual = std::ranges::max_element(own.examples, {}, shareOfCost)->second.second;
  }
  std::ranges::stable_sort(counts.accesses, {}, &AccessCounts::at);
  for (const auto& [key, buffer] : buffers_) {
    BufferCounts& added = counts.buffers.emplace_back(buffer.counts);
    added.name = nameOfBuffer(key.first, key.second);
    added.space = key.first;
    added.placesUpdatedInSample = buffer.updatedInSample.size();
  }
}

}  // namespace clferry::user
