#pragma once

// How counts pass from the counter to clferry. The two are built together, and keep no file.

#include "core/base/json_values.hpp"
#include "core/user_kernel/counter/counts.hpp"

namespace clferry::user {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SourceLine, file, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MemoryRequest, bytes, offsets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AccessCounts, at, space, kind, buffer, accesses, bytes, requests,
                                   cost, ideal, words, crowded, stride, usual, fetchedLines,
                                   usedBytes, jumps, step)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BufferCounts, name, space, reads, broadcastReads, placesRead,
                                   atomics, placesUpdated, placesUpdatedInSample, usedBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LineCounts, at, operations, doubleOperations, slots, waits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LaunchCounts, kernel, range, local, groups, sampledGroups,
                                   sampledItems, barriers, imageAccesses, idleInside, accesses,
                                   buffers, lines, failure)

}  // namespace clferry::user
