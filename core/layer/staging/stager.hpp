#pragma once

#include <functional>

#include "core/layer/staging/race.hpp"
#include "core/layer/transfer.hpp"

// Which of the program's transfers are staged. All others pass through untouched.
namespace clferry::layer {

enum class StagingMode : std::uint8_t { off, whereItGains, forced };

StagingMode stagingMode();
/// In a new child, which has none of the rings' threads.
void stopStaging();

class PinnedRing;

/// What a context needs for staging. Its rings are made when they are first of use.
class Stager {
 public:
  /// A blocking call.
  struct Request {
    Transfer transfer;
    cl_command_queue queue = nullptr;
    std::span<const cl_event> waitList{};
    cl_event* event = nullptr;
  };

  explicit Stager(cl_context context);
  ~Stager();
  Stager(const Stager&) = delete;
  Stager& operator=(const Stager&) = delete;

  /// How to make a transfer of this size. It counts towards paying for the ring.
  Race::Turn turnFor(cl_device_id device, Direction direction, Bytes bytes);
  Race& race() { return race_; }
  /// False, with nothing enqueued or all of it ended, if it could not be staged. A request with no
  /// queue gets the ring's own.
  bool carryOut(const Request& request, cl_device_id device, format::Call& record);

 private:
  cl_context context_;
  std::atomic<Bytes> seen_ = 0;
  Race race_;
  std::mutex inUse_;
  std::map<cl_device_id, std::unique_ptr<PinnedRing>> rings_;
};

/// Waits for all that the call would, since that may yet be using its memory. False after an error.
bool waitedForEarlier(const Stager::Request& request);

/// The call's error code, if it was made here: staged, or by `unstaged` to compare the two.
std::optional<cl_int> stageTransfer(const Stager::Request& request, Queue& queue,
                                    const Memory& memory, const std::function<cl_int()>& unstaged,
                                    format::Call& record);

/// For CL_MEM_COPY_HOST_PTR: makes the object with `bare`, which is given other flags, and fills
/// it. Null if it was not staged.
cl_mem stageCreation(cl_context context, cl_mem_flags flags, const void* host,
                     const std::function<cl_mem(cl_mem_flags)>& bare, format::Call& record);

}  // namespace clferry::layer
