#pragma once

#include "core/trace/layer/fixes/fix.hpp"
#include "core/trace/layer/fixes/pool/payoff.hpp"

namespace clferry::layer::pool {

inline FixRun& run() { return shared<FixRun, class Shelf>(); }

/// The released objects of one context.
class Shelf {
 public:
  explicit Shelf(cl_context context) : context_(context) {}
  ~Shelf();
  Shelf(const Shelf&) = delete;
  Shelf& operator=(const Shelf&) = delete;

  /// Takes over the program's last reference, unless it gives false.
  bool keep(const std::shared_ptr<Object>& object);
  /// One on which every command is done, or null. Then there is room for a new one.
  std::shared_ptr<Object> take(const Kind& kind);
  /// Of the layer's own. No user event holds it up. It may be null.
  Owned<cl_command_queue> queue();

  /// Releases what every shelf keeps. False if that was nothing.
  static bool giveAllBack();

 private:
  using Objects = std::vector<std::shared_ptr<Object>>;

  struct Device {
    cl_device_id handle = nullptr;  ///< Null for a context whose objects are not reused.
    Bytes memory = 0;
    bool isCpu = false;
  };

  Device device();
  /// Null, and in `busy` the queues that hold one back.
  std::shared_ptr<Object> takeIdle(const Kind& kind, std::vector<std::shared_ptr<Progress>>& busy);
  /// Releases the oldest for as long as `goes` says so. False if none went.
  bool giveBack(const std::function<bool(const Object&)>& goes);

  cl_context context_;
  Payoff payoff_;
  // The lock guards these.
  std::optional<Device> device_;
  Owned<cl_command_queue> queue_;
  Objects kept_;  ///< The oldest first.
  std::map<Kind, std::size_t> asked_;
};

}  // namespace clferry::layer::pool
