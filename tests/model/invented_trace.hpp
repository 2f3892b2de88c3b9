#pragma once

#include <functional>

#include "core/trace/figures/measured.hpp"
#include "core/trace/report.hpp"

namespace clferry::test {

inline constexpr Bytes frameBytes = Bytes{16} << 20;

/// A program on one device, whose times are chosen. Its two queues are in order.
class InventedTrace {
 public:
  struct Enqueued {
    Nanos runs{};   ///< On the device.
    Nanos delay{};  ///< From when it is ready until it starts.
    std::vector<trace::Id> waitList{};
    std::uint32_t queue = 1;
  };

  explicit InventedTrace(DeviceType type = DeviceType::gpu);

  /// The host's own work.
  void pass(Nanos time) { now_ += time; }
  /// The calls that follow come from this line of "script.py", through that library.
  void at(int line, const std::string& library = {});
  /// They come from this thread, whose clock then shows that time.
  void onThread(std::uint32_t thread, Nanos time);
  /// Their launches are of a kernel with this name, from the program with that hash.
  void useKernel(const std::string& name, std::uint64_t code = 1, trace::Id program = 0);
  /// A call of this function, which enqueues nothing.
  trace::Call& callOf(const std::string& function, trace::Action action, Nanos takes);
  /// Its times are filled in. The result is valid until the next call is added.
  trace::Call& call(trace::Call made, Nanos takes);
  /// The call takes a microsecond, or lasts until its command ends if it blocks.
  trace::Call& enqueue(trace::Call made, const Enqueued& how);

  trace::Id allocate(std::uint32_t flags = 0, Nanos takes = Nanos(1000), Bytes bytes = frameBytes);
  void release(trace::Id object, Nanos takes = Nanos(1000));
  // Each blocks, and moves a frame in ordinary memory.
  trace::Call& write(trace::Id object, const Enqueued& how, std::uint64_t hash = 0);
  trace::Call& read(trace::Id object, const Enqueued& how, std::uint64_t hash = 0);
  /// Of a kernel that may write to these objects.
  trace::Call& launch(const Enqueued& how, const std::vector<trace::Id>& objects = {});
  /// Another thread sets it at that time.
  trace::Id userEvent(Nanos setAt);
  void finish(std::uint32_t queue = 1);
  void waitFor(trace::Id event, trace::Action how = trace::Action::wait);

  [[nodiscard]] Nanos now() const { return now_; }
  trace::Trace& trace() { return trace_; }

  /// Of one step of a route with a frame of `frameBytes`, of which three quarters are moving.
  using RouteTime = std::function<Millis(const trace::Route&)>;
  /// Each route that the report asks for is given that time, scaled to its own size.
  [[nodiscard]] trace::Report report(const RouteTime& timeOf = usualTime) const;

 private:
  static Millis usualTime(const trace::Route&) { return Millis(0.4); }
  std::uint32_t placeOfName(const std::string& name);
  trace::Slice listOf(const std::vector<trace::Id>& events);

  trace::Trace trace_;
  Nanos now_{};
  trace::Id ids_ = 0;
  std::uint32_t site_ = 0;
  std::uint32_t thread_ = 1;
  std::uint32_t kernel_ = 1;
  std::map<std::uint32_t, Nanos> queueFree_;
  std::map<trace::Id, Nanos> eventEnds_;
};

/// What the rule's finding saves, or nothing if there is none.
std::optional<Millis> savingOf(const trace::Report& report, std::string_view rule);

}  // namespace clferry::test
