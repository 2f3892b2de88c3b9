#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <unordered_map>
#include <vector>

#include "core/layer/recording/trace_writer.hpp"

// What the layer knows of the program's OpenCL objects.
namespace clferry::layer {

/// Entries by their handles. Each lasts until the program has released its object, or a new object
/// has the same handle.
template <class Handle, class Entry>
class Table {
 public:
  using Pointer = std::shared_ptr<Entry>;

  /// Gives the entry.
  Pointer add(Handle handle, Pointer entry) {
    Counted replaced{entry};
    const Lock lock;
    std::swap(entries_[handle], replaced);
    return entry;
  }

  /// Null for an object that the layer did not see made.
  Pointer find(Handle handle) const {
    const Lock lock;
    const auto found = entries_.find(handle);
    return found == entries_.end() ? nullptr : found->second.entry;
  }

  void retain(Handle handle) {
    const Lock lock;
    if (const auto found = entries_.find(handle); found != entries_.end())
      ++found->second.references;
  }

  /// Gives the entry if that was the program's last reference.
  Pointer release(Handle handle) {
    const Lock lock;
    const auto found = entries_.find(handle);
    if (found == entries_.end() || --found->second.references > 0) return nullptr;
    return entries_.extract(found).mapped().entry;
  }

 private:
  struct Counted {
    Pointer entry;
    std::size_t references = 1;
  };

  std::unordered_map<Handle, Counted> entries_;
};

class Stager;

struct Device {
  Id id = 0;
  bool sharesHostMemory = false;
  /// An object with CL_MEM_ALLOC_HOST_PTR lies on the device all the same, as with NVIDIA's driver.
  bool holdsEveryObject = false;
};

struct Context {
  std::vector<cl_device_id> devices;
  Id device = 0;                     ///< The first.
  std::shared_ptr<Stager> stager{};  ///< If transfers are staged.
};

struct Queue {
  Id id = 0;
  Id device = 0;
  cl_device_id deviceHandle = nullptr;
  cl_context context = nullptr;
  cl_command_queue_properties properties = 0;
  /// The layer has turned profiling on, and the program must not see that.
  bool hidesProfiling = false;
  std::vector<cl_queue_properties> askedList{};
  /// A staged transfer holds it alone, so that no other thread's command comes between its pieces.
  std::shared_timed_mutex gate{};
};

/// Of an object, if contents are recorded.
struct LastWrite {
  std::uint64_t hash = 0;
  std::uint64_t offset = 0;
  std::uint64_t bytes = 0;
  std::uint32_t changes = 0;
  bool likelyAgain = false;  ///< It was the first, or carried the same as the one before.
};

struct Memory {
  Id id = 0;
  cl_context context = nullptr;
  cl_mem_flags flags = 0;
  cl_mem_flags hiddenFlags = 0;  ///< What the program asked for, and the layer did in its own way.
  cl_mem_object_type type = 0;
  std::size_t bytes = 0;
  std::size_t pixelBytes = 0;          ///< 0 for a buffer.
  std::array<std::size_t, 3> sides{};  ///< Of an image.
  /// It shares its bytes with another object, through which they may change.
  std::atomic<bool> aliased = false;
  std::atomic<std::uint32_t> changes = 0;
  LastWrite lastWrite{};
};

struct Program {
  Id device = 0;
  std::uint64_t hash = 0;
};

struct KernelArgument {
  std::size_t size = 0;
  std::vector<std::byte> bytes;  ///< Empty for local memory, or for no buffer.
};

struct Kernel {
  Id name = 0;
  /// Its arguments that it may write to, if contents are recorded.
  std::map<cl_uint, std::shared_ptr<Memory>> results{};
  std::map<cl_uint, KernelArgument> arguments{};  ///< If a launch is to be captured.
};

/// That of a staged transfer's first piece, which the program takes for that of the whole.
struct StagedEvent {
  cl_ulong end = 0;  ///< Of the last piece.
};

struct Objects {
  Table<cl_device_id, Device> devices;
  Table<cl_context, Context> contexts;
  Table<cl_command_queue, Queue> queues;
  Table<cl_mem, Memory> memories;
  Table<cl_program, Program> programs;
  Table<cl_kernel, Kernel> kernels;
  Table<cl_event, StagedEvent> stagedEvents;
  std::atomic<int> unsetUserEvents = 0;
};

inline Objects& objects() { return shared<Objects>(); }

// These ask the driver about an object that is new to the layer.
Device deviceOf(cl_device_id handle);
std::shared_ptr<Context> addContext(cl_context handle);
std::shared_ptr<Queue> addQueue(cl_command_queue handle);
std::shared_ptr<Memory> addMemory(cl_mem handle);
std::shared_ptr<Kernel> addKernel(cl_kernel handle);

/// Null for a handle that is no queue. One that an extension has made is added.
std::shared_ptr<Queue> queueOf(cl_command_queue handle);
/// The context's first device, or 0.
Id deviceIn(cl_context handle);

}  // namespace clferry::layer
