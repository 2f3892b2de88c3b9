#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/device.hpp"
#include "core/trace/boosting/fixes.hpp"
#include "core/trace/layer/format.hpp"
#include "core/trace/lines/origin.hpp"

// What a program did, as read from its trace. Times count from its start, by the host's clock.
namespace clferry::trace {

using format::Action;
using format::Argument;
using format::HostMemory;
using format::Id;

/// The bits of `Call::flags` that matter here, with the values that OpenCL gives them.
namespace flag {
inline constexpr std::uint32_t useHostPtr = 1U << 3, allocHostPtr = 1U << 4, copyHostPtr = 1U << 5;
inline constexpr std::uint32_t hostReadOnly = 1U << 8, hostNoAccess = 1U << 9;
inline constexpr std::uint32_t mapWrite = 1U << 1, mapInvalidate = 1U << 2;
inline constexpr std::uint32_t dropContents = 1U << 1;  ///< Of a migration.
}  // namespace flag

/// A part of one of the trace's long lists.
struct Slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// There can be millions, so it holds no text. See format::Call and its parts.
struct Call {
  Nanos start{};
  Nanos end{};                              ///< The trace's end, if it has not returned.
  std::optional<Interval<Nanos>> stamps{};  ///< Ask the Index when its command ran.
  Action action = Action::other;
  HostMemory host = HostMemory::none;
  bool blocking = false;
  bool image = false;
  bool returned = true;
  bool leftOut = false;  ///< Of the sample of its series, and so without stamps.
  bool onSecondaryThread = false;
  bool intoNewPages = false;  ///< A read, into memory that had never been touched.
  bool skippable = false;     ///< A build of the kind that the fix `builds` takes.
  std::int16_t error = 0;
  std::uint32_t function = 0;   ///< In `Trace::names`.
  std::uint32_t kernel = 0;     ///< In `Trace::kernels`.
  std::uint32_t arguments = 0;  ///< In `Trace::argumentLists`. 0 if they are unknown.
  std::uint32_t site = 0;       ///< In `Trace::sites`.
  std::uint32_t thread = 0;     ///< In `Trace::threads`.
  std::uint32_t process = 0;
  std::uint32_t queue = 0;   ///< In `Trace::queues`.
  std::uint32_t device = 0;  ///< In `Trace::devices`.
  Id event = 0;
  Id series = 0;
  Slice waitList{};  ///< In `Trace::awaited`.
  Id object = 0;
  Id source = 0;
  std::uint32_t flags = 0;
  Bytes bytes = 0;
  Bytes offset = 0;
  std::uint64_t hostAddress = 0;
  std::uint64_t hash = 0;  ///< Of a transfer's bytes, or of what a build compiled.
  std::uint64_t held = 0;
  std::array<std::uint32_t, 3> range{};  ///< Of a launch, or an image's pixels.
  std::array<std::uint16_t, 3> group{};

  /// It makes an object with CL_MEM_COPY_HOST_PTR.
  [[nodiscard]] bool createsCopy() const {
    return action == Action::allocate && (flags & flag::copyHostPtr) != 0;
  }
  [[nodiscard]] bool sends() const { return action == Action::upload || createsCopy(); }
  [[nodiscard]] bool isTransfer() const {
    return createsCopy() || (action >= Action::upload && action <= Action::migrate);
  }
  [[nodiscard]] bool runsKernels() const {
    return action == Action::launch || action == Action::replay;
  }
  /// It is the program's last release of a memory object.
  [[nodiscard]] bool letsGo() const { return action == Action::release && flags != 0; }
};

struct Device {
  std::string platform;
  std::string name;
  DeviceType type = DeviceType::other;
  bool sharesHostMemory = false;
  bool allowsUnevenGroups = false;
  std::uint32_t place = 0;  ///< Among its platform's devices.
  std::uint32_t units = 1;
  std::string driver{};  ///< Its version. Format 1 has none.
};

struct Queue {
  std::string name;  ///< "Queue 1"
  bool outOfOrder = false;
  bool profilingAdded = false;
};

/// A kernel of one built program, or a command buffer.
struct Kernel {
  std::uint32_t name = 0;  ///< In `Trace::names`.
  std::uint64_t code = 0;  ///< A hash of its program's source and options.
  bool allowsUnevenGroups = false;
  Id program = 0;  ///< A later build has a higher one.
};

/// One level of a stack: a native frame, a Python one, which has no module, or the two joined.
struct Site {
  Id id = 0;
  std::uint32_t module = 0;  ///< In `Trace::modules`.
  std::uint64_t address = 0;
  std::uint32_t caller = 0;  ///< In `Trace::sites`, and always an earlier one.
  std::string text;          ///< "blur.cpp:41, in sendFrame", or as much of that as is known.
  Line source{};             ///< Of this frame. A native one has a file only if that is the user's.
  /// Where both are joined, the innermost native frame. The caller is then the Python one.
  std::uint32_t native = 0;
  Origin origin{};  ///< Of the stack that ends here.
};

/// Some looks in a row, at each of which one thread had the same stack.
struct Stay {
  Slice looks;             ///< In `Trace::looks`.
  std::uint32_t site = 0;  ///< In `Trace::sites`.
};

/// The brief calls of one function, which are only counted and timed.
struct Tally {
  std::uint32_t function = 0;
  std::uint64_t calls = 0;
  Nanos time{};
};

/// One further run of the program, which is timed and not recorded.
struct Turn {
  FixSet fixes{};
  Nanos wall{};
  int status = 0;  ///< As in `Trace`.
  FixCounts work{};
};

/// What clferry keeps in the file beside the calls.
struct Notes {
  std::vector<std::string> command{};
  std::map<Id, std::string> sites{};
  std::string whyEmpty{};  ///< Why no process loaded the layer, where that is known.
  /// The events, as lines of JSON, of the routes measured for it.
  std::vector<std::string> runs{};
  std::vector<Turn> turns{};  ///< Of `--try`.
  /// What was seen as the program ran and ended, in sentences.
  std::vector<std::string> notices{};
  std::map<Id, Line> places{};                   ///< The `Site::source` of native frames.
  std::map<std::string, std::string> sources{};  ///< See `hashSources`.
  std::vector<std::string> packages{};           ///< See `packagesElsewhere`.
};

/// The first entry of each table stands for none.
struct Trace {
  Notes notes;
  std::uint32_t format = format::version;
  Nanos wall{};                    ///< Until it has ended, up to the last that it recorded.
  std::optional<int> status;       ///< Once it has ended: its exit status, or minus its signal.
  std::optional<Nanos> stoppedAt;  ///< When recording reached its limit.
  std::optional<Nanos> hashing;    ///< What hashing the transfers cost, if they were hashed.
  std::size_t processes = 0;       ///< That loaded the layer.
  FixCounts fixes;
  bool countsOnly = false;  ///< It was made with Detail::counts, and so has no calls.
  bool damaged = false;     ///< Some of the file is missing, or made no sense.

  std::vector<Call> calls;  ///< By their starts.
  std::vector<Tally> tallies;
  std::vector<Nanos> looks;  ///< When the threads' stacks were sampled, in order.
  std::vector<Stay> stays;
  std::vector<Id> awaited;  ///< Events. 0 is one that the layer did not see made.
  std::vector<std::vector<Argument>> argumentLists{{}};
  std::vector<std::string> names{""};
  std::vector<Kernel> kernels{Kernel()};
  std::vector<std::string> modules{""};  ///< Their paths.
  std::vector<Site> sites{Site()};
  std::vector<std::string> threads{""};  ///< "blur, thread 2"
  std::vector<Queue> queues{Queue()};
  std::vector<Device> devices{Device()};

  [[nodiscard]] std::span<const Id> waitListOf(const Call& call) const {
    return std::span(awaited).subspan(call.waitList.first, call.waitList.count);
  }
  [[nodiscard]] const Origin& originOf(const Call& call) const {
    return sites.at(call.site).origin;
  }
  /// Whether its function's name starts so.
  [[nodiscard]] bool isCallOf(const Call& call, std::string_view start) const {
    return names.at(call.function).starts_with(start);
  }
  /// In `names`: the call's kernel, or else its function.
  [[nodiscard]] std::uint32_t labelOf(const Call& call) const {
    return call.kernel == 0 ? call.function : kernels.at(call.kernel).name;
  }
};

}  // namespace clferry::trace
