#pragma once

#include <map>
#include <memory>
#include <vector>

#include "core/trace/layer/common/handles.hpp"
#include "core/trace/layer/common/hashes.hpp"
#include "core/trace/layer/common/queries.hpp"
#include "core/trace/layer/common/trace_writer.hpp"

// What the recorder knows of the program's OpenCL objects.
namespace clferry::layer::recorder {

/// The table beneath the recorder.
inline Table& driver() { return shared<Table, struct Queue>(); }

struct Queue {
  Id id = 0;
  Id device = 0;
  bool outOfOrder = false;
  bool profiling = false;
  /// The layer has turned profiling on, and the program must not see that.
  bool hidesProfiling = false;
  std::vector<cl_queue_properties> askedList{};  ///< As the driver reports it without that.
};
using SharedQueue = std::shared_ptr<const Queue>;
using Queues = Handles<cl_command_queue, SharedQueue>;

struct Event {
  Id id = 0;
  SharedQueue queue{};  ///< Which lives on for it.
};
using Events = Handles<cl_event, Event>;

struct Memory {
  Id id = 0;
  Id device = 0;
  MemoryInfo info{};
  /// With Detail::contents: the hash of its last upload, and whether that was a repeat or the
  /// first.
  std::uint64_t lastUpload = 0;
  bool repeats = true;
};
using Memories = Handles<cl_mem, Memory>;

/// The first time, it is added to the trace.
Id idOf(cl_device_id device);
/// The context's first device.
Id deviceIn(cl_context context);

/// For a queue that has just been made. Null for a handle that is no queue.
SharedQueue addQueue(cl_command_queue handle, bool hidesProfiling,
                     std::vector<cl_queue_properties> askedList);
/// Null unless the program holds it, or one of its events.
SharedQueue knownQueue(cl_command_queue handle);
/// The same, but one that was made past the layer is added.
SharedQueue queueOf(cl_command_queue handle);

/// Any hash of the program's data goes through this, with a key that is not stored. So a trace
/// tells which values were equal, and not what they were. It is never 0.
std::uint64_t keyed(std::uint64_t hash);

}  // namespace clferry::layer::recorder
