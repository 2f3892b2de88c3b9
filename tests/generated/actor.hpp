#pragma once

#include <array>
#include <thread>
#include <utility>

#include "tests/generated/device.hpp"
#include "tests/generated/log.hpp"

namespace generated {

/// What the threads of one program start from. Each holds a copy, so any may be the last to
/// release.
struct Cast {
  const Device* device = nullptr;
  /// Steps whose names hold one of these words are left out, which narrows down a fault.
  std::vector<std::string_view> without;
  /// Null where the program has released its context early.
  Owned<cl_context> context;
  /// Null in a program without kernels.
  Owned<cl_program> kernels;
  std::vector<Queue> sharedQueues;
  std::size_t mostBytes = 0;
  bool hasUserEvents = false;

  [[nodiscard]] bool allows(std::string_view step) const {
    return std::ranges::all_of(without, [&](auto word) { return step.find(word) == step.npos; });
  }
};

struct Command {
  std::shared_ptr<Queue> queue;
  Event event;
};

/// The bytes of a buffer and its sub-buffers, or of an image, once all commands so far have run.
struct Storage {
  Bytes model;
  Command last;
};

struct Object {
  Owned<cl_mem> memory;
  std::shared_ptr<Storage> storage;
  cl_mem_flags flags = 0;
  std::size_t size = 0;
  std::size_t offset = 0;
  /// Of an image. They are 0 for a buffer.
  std::size_t pixelBytes = 0;
  std::size_t rowBytes = 0;
  /// What USE_HOST_PTR was given.
  std::uint8_t* host = nullptr;

  [[nodiscard]] std::uint8_t* model() const { return storage->model.data() + offset; }
  [[nodiscard]] bool isImage() const { return pixelBytes != 0; }
  [[nodiscard]] bool isSubBuffer() const { return size < storage->model.size(); }
  [[nodiscard]] bool lacks(cl_mem_flags any) const { return (flags & any) == 0; }
};

constexpr cl_mem_flags forbidsReads = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY;
constexpr cl_mem_flags forbidsWrites = CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY;

/// The arguments that every enqueue has.
struct Call {
  cl_command_queue queue;
  cl_uint waits;
  const cl_event* waitList;
  cl_event* event;
};

/// One thread of a program. It is free of races, since only this thread uses its objects and each
/// command is ordered after the last one on the same storage. It is free of deadlocks, since it
/// never blocks before each of its user events is set, or is with a thread that will set it.
class Actor {
 public:
  Actor(Cast cast, std::uint64_t seed, Log& log);

  /// Gives the destructor callbacks that are still to come.
  std::vector<std::future<void>> play() &&;

 private:
  using Enqueue = std::function<cl_int(const Call&)>;
  enum class Mode : std::uint8_t { blocking, nonBlocking, withEvent };
  enum class Extent : std::uint8_t { part, whole };

  // ordering.cpp
  Command submit(std::initializer_list<const Object*> touched, Mode mode, const Enqueue& enqueue,
                 std::shared_ptr<Queue> queue = nullptr);
  Event orderAfter(const Command& last, const Queue& queue);
  Command marker(const std::shared_ptr<Queue>& queue);
  Mode anyMode();
  void setUserEvents();
  void observe(const Command& command);
  void settle();
  void addUserEvent();
  void markOrBar();
  void waitForOne();

  // objects.cpp
  Owned<cl_context> context();
  Object makeBuffer(std::size_t size, cl_mem_flags flags);
  Object anyObject(const std::function<bool(const Object&)>& suits);
  Object anyBuffer(cl_mem_flags without = 0, const Object* apartFrom = nullptr);
  std::size_t anySize();
  void observe(const Object& object);
  void addObject();
  /// With its flags and sizes.
  void addObjectLike(Object made);
  void addSubBuffer();
  void releaseObject();
  void retainAndRelease();
  void addQueue();
  void releaseQueue();
  void observeQueue();

  // transfers.cpp
  void write(const Object& object, Extent extent);
  void read(const Object& object, Extent extent);
  void fill(const Object& object, Extent extent);
  void verify(const Object& object);
  void writeSome();
  void readSome();
  void fillSome();
  void copySome();
  void mapSome();

  // launches.cpp
  Owned<cl_kernel> stirKernel(const Object& buffer, std::size_t first, std::size_t count,
                              cl_uint added);
  Owned<cl_command_buffer_khr> record(cl_kernel kernel, std::size_t items, cl_command_queue queue);
  void launchOne();
  void launchMany();
  void replayCommandBuffer();

  // repeats.cpp
  void replaceObject();
  void buildAgain();

  // callbacks.cpp
  Command trigger();
  void enqueueInCallback();
  void createInCallback();
  void releaseInCallback();
  void releaseAllInCallback();

  // rivals.cpp
  void readAgainstThread();
  void readAgainstCallbacks();

  // invalid_calls.cpp
  void callWrongly();

  Cast cast_;
  Dice dice_;
  Log& log_;
  cl_context contextHandle_ = nullptr;
  std::vector<std::shared_ptr<Queue>> queues_;
  std::vector<Object> objects_;
  Owned<cl_kernel> stir_;
  std::vector<Event> unsetUserEvents_;
  std::vector<std::jthread> setters_;
  /// The commands to observe, and the checks to make, when the thread next settles.
  std::vector<Command> pending_;
  std::vector<std::function<void()>> checks_;
  std::vector<std::future<void>> destructions_;
};

}  // namespace generated
