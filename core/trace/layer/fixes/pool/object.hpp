#pragma once

#include <atomic>
#include <vector>

#include "core/base/units.hpp"
#include "core/trace/layer/common/owned.hpp"
#include "core/trace/layer/common/queries.hpp"

namespace clferry::layer::pool {

/// The table beneath this fix.
inline Table& driver() { return shared<Table, struct Object>(); }

/// Until reuse is known to gain with some size, commands are not followed and cost nothing. Only
/// objects that are made from then on can be reused.
inline std::atomic<bool>& isAwake() { return shared<std::atomic<bool>, struct Kind>(); }

/// What two objects must have in common for one to stand for the other.
struct Kind {
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  Sides sides{};  ///< In pixels, or for a buffer its bytes and two ones.
  cl_channel_order order = 0;
  cl_channel_type channel = 0;

  auto operator<=>(const Kind&) const = default;

  [[nodiscard]] bool isImage() const { return type != CL_MEM_OBJECT_BUFFER; }
  [[nodiscard]] std::size_t elements() const { return sides[0] * sides[1] * sides[2]; }
  cl_int enqueueZeroes(cl_command_queue queue, cl_mem object, cl_event* event) const;
};

/// How far a queue has come. Its commands are counted as they are enqueued, and the program's own
/// waits tell how many are done. The lock guards it.
struct Progress {
  bool inOrder = false;
  std::uint64_t enqueued = 0;
  std::uint64_t done = 0;

  // A program that waits only for events needs markers.
  bool needsMarkers = false;
  bool markerWanted = false;
  Owned<cl_event> marker{};
  std::uint64_t beforeMarker = 0;
};

/// A buffer or an image, which the program holds or the pool keeps.
struct Object {
  Object(cl_mem own, const Kind& itsKind, Bytes size);
  ~Object();
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  static bool followsArguments() { return isAwake(); }
  /// Of all objects in the process.
  static Bytes allBytes();

  cl_mem handle;
  Kind kind;
  Bytes bytes;

  // The lock guards these.
  bool reusable = false;
  bool followed = isAwake();  ///< From its first command on.
  int maps = 0;
  std::uint64_t releasedAt = 0;
  /// For each queue that has used it, the count of its last command.
  std::vector<std::pair<std::shared_ptr<Progress>, std::uint64_t>> uses;

  void noteUse(const Lock& lock, const std::shared_ptr<Progress>& queue, std::uint64_t command);
  [[nodiscard]] bool isIdle(const Lock& lock) const;

  /// It still holds an earlier object's bytes.
  std::atomic<bool> stale = false;
  /// Two threads may make its first use at once. This guards the next two.
  std::mutex zeroing;
  Owned<cl_event> zeroes;              ///< Until they are known to be in place.
  std::shared_ptr<Progress> zeroedIn;  ///< The program's queue that has them, if one does.
};

bool isComplete(const Owned<cl_event>& event);

}  // namespace clferry::layer::pool
