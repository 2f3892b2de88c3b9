#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/device.hpp"
#include "core/layer/format.hpp"

// What a program did, as read from its trace. Times count from its start, by the host's clock.
namespace clferry::trace {

using format::HostMemory;
using format::Id;

/// What an OpenCL function does.
enum class Action : std::uint8_t {
  setUp,  ///< Finds devices, or makes a context or a queue.
  build,
  allocate,
  release,
  upload,
  download,
  map,
  unmap,
  copy,  ///< Within the device. Fills and migrations too.
  launch,
  wait,
  other,
};

/// The bits of `Call::flags` that matter here, with the values that OpenCL gives them.
namespace flag {
inline constexpr std::uint32_t useHostPtr = 1U << 3, allocHostPtr = 1U << 4, copyHostPtr = 1U << 5;
inline constexpr std::uint32_t mapWrite = 1U << 1, mapInvalidate = 1U << 2;
}  // namespace flag

/// There can be millions, so it holds no text. See format::Call.
struct Call {
  Nanos start{};
  Nanos end{};  ///< The trace's end, if it has not returned.
  Nanos checking{};
  std::optional<Interval<Nanos>> command{};  ///< When the device worked on it.
  Action action = Action::other;
  HostMemory host = HostMemory::none;
  bool blocking = false;
  bool image = false;
  bool staged = false;
  bool returned = true;
  std::int16_t error = 0;
  std::uint32_t function = 0;  ///< In `Trace::names`, as is `kernel`.
  std::uint32_t kernel = 0;
  std::uint32_t site = 0;    ///< In `Trace::sites`.
  std::uint32_t thread = 0;  ///< In `Trace::threads`.
  std::uint32_t process = 0;
  std::uint32_t queue = 0;   ///< In `Trace::queues`.
  std::uint32_t device = 0;  ///< In `Trace::devices`.
  Id object = 0;
  Id source = 0;
  std::uint32_t flags = 0;
  std::uint32_t changes = 0;
  Bytes bytes = 0;
  Bytes offset = 0;
  std::uint64_t hostAddress = 0;
  std::uint64_t hash = 0;
  std::array<std::uint32_t, 3> range{};
  std::array<std::uint16_t, 3> group{};

  /// In `Trace::names`: its kernel, or else its function.
  [[nodiscard]] std::uint32_t label() const { return kernel == 0 ? function : kernel; }
  /// Zero without a command.
  [[nodiscard]] Nanos deviceTime() const {
    return command ? command->high - command->low : Nanos{};
  }
  /// It makes an object with CL_MEM_COPY_HOST_PTR.
  [[nodiscard]] bool createsCopy() const {
    return action == Action::allocate && (flags & flag::copyHostPtr) != 0;
  }
  [[nodiscard]] bool sends() const { return action == Action::upload || createsCopy(); }
  [[nodiscard]] bool isTransfer() const {
    return sends() || action == Action::download || action == Action::map ||
           action == Action::unmap || action == Action::copy;
  }
};

struct Device {
  std::string platform;
  std::string name;
  DeviceType type = DeviceType::other;
  bool sharesHostMemory = false;
};

struct Site {
  Id id = 0;
  std::string module;
  std::uint64_t address = 0;
  std::uint64_t caller = 0;
  std::string text;  ///< "blur.cpp:41, in sendFrame", or as much of that as is known.
};

/// One further run of the program, which is timed and not recorded.
struct Turn {
  bool staged = false;
  Nanos wall{};
  int status = 0;  ///< As in `Trace`.
  std::uint64_t stagedCalls = 0;
  Bytes stagedBytes = 0;
};

/// What clferry keeps in the file beside the calls.
struct Notes {
  std::vector<std::string> command{};
  std::map<Id, std::string> sites{};
  std::string whyEmpty{};  ///< Why no process loaded the layer, where that is known.
  /// The events, as lines of JSON, of the routes measured for it.
  std::vector<std::string> runs{};
  std::vector<Turn> turns{};  ///< Of `--try staged`.
};

/// The first entry of each table stands for none.
struct Trace {
  Notes notes;
  Nanos wall{};                    ///< Until it has ended, up to the last that it recorded.
  std::optional<int> status;       ///< Once it has ended: its exit status, or minus its signal.
  std::optional<Nanos> stoppedAt;  ///< When recording reached its limit.
  std::optional<Nanos> hashing;    ///< What hashing the transfers cost, if they were hashed.
  std::size_t processes = 0;       ///< That loaded the layer.
  std::uint64_t stagedCalls = 0;
  Bytes stagedBytes = 0;
  bool countsOnly = false;  ///< It was made with Detail::counts, and so has no calls.
  bool damaged = false;     ///< Some of the file is missing, or made no sense.

  std::vector<Call> calls;  ///< By their starts.
  std::vector<std::string> names{""};
  std::vector<Site> sites{Site()};
  std::vector<std::string> threads{""};  ///< "blur, thread 2"
  std::vector<std::string> queues{""};   ///< "Queue 1"
  std::vector<Device> devices{Device()};
};

}  // namespace clferry::trace
