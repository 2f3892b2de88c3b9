#pragma once

#include <array>
#include <chrono>
#include <cstdint>

// A trace file. Every process of the traced program maps it and writes straight into it, so all
// that was recorded is there whenever the program dies, and it can be read meanwhile.
//
// A Header fills the first chunk. A writer takes a whole chunk by adding to `Header::used`, and
// fills it with records. Each starts with a Head, whose size is stored last; a size of 0 ends the
// chunk. Numbers are little-endian, and times are nanoseconds of CLOCK_MONOTONIC.
namespace clferry::trace::format {

inline constexpr std::array<char, 8> magic{'c', 'l', 'f', 't', 'r', 'a', 'c', 'e'};
inline constexpr std::uint32_t version = 1;
inline constexpr std::uint64_t chunkBytes = std::uint64_t{1} << 16;

/// On Linux the steady clock is CLOCK_MONOTONIC.
inline std::uint64_t now() {
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(time.count());
}

// The layer's environment variables.
inline constexpr const char* fileVariable = "CLFERRY_TRACE";  ///< Without it, nothing is recorded.
/// `on` stages the transfers that gain by it, and `force` all for which it is safe.
inline constexpr const char* stagingVariable = "CLFERRY_STAGING";
/// A copy of OPENCL_LAYERS, which ocl-icd cuts short as it reads it.
inline constexpr const char* layersVariable = "CLFERRY_LAYERS";

// NOLINTNEXTLINE(performance-enum-size): the file has four bytes for it.
enum class Detail : std::uint32_t {
  counts,  ///< Only the header's counters and the processes.
  calls,
  contents,  ///< The calls, and a hash of what each transfer carries.
};

struct Header {
  std::array<char, 8> mark = magic;
  std::uint32_t format = version;
  Detail detail = Detail::calls;
  std::uint64_t limit = 0;  ///< Of the file's bytes.
  std::uint64_t start = 0;
  std::uint64_t end = 0;    ///< 0 until clferry has seen the program end.
  std::int32_t status = 0;  ///< Its exit status, or minus the signal that ended it.
  std::uint32_t unused = 0;

  // The layer changes these, atomically.
  std::uint64_t used = chunkBytes;
  std::uint64_t ids = 0;        ///< The last that was given out. No two processes share one.
  std::uint64_t stoppedAt = 0;  ///< When the limit, or a full disk, ended the recording.
  std::uint64_t stagedCalls = 0;
  std::uint64_t stagedBytes = 0;
  std::uint64_t hashingTime = 0;
};

/// Of a text, device, queue, memory object or call site. From 1; never used twice.
using Id = std::uint32_t;

// NOLINTNEXTLINE(performance-enum-size): the file has four bytes for it.
enum class Kind : std::uint32_t { none, process, text, device, site, call, note };

struct Head {
  std::uint32_t size = 0;  ///< With this head and any bytes that follow; a multiple of 8.
  Kind kind{};
};

// Where a record has text, that follows it, and ends with a zero byte.
constexpr std::size_t roomForText(std::size_t length) { return length / 8 * 8 + 8; }

/// A process has loaded the layer. Text: its program's path.
struct Process {
  Head head;
  std::uint64_t time = 0;
  std::uint32_t process = 0;
  std::uint32_t unused = 0;
};

/// The name of an OpenCL function or of a kernel.
struct Text {
  Head head;
  Id id = 0;
  std::uint32_t unused = 0;
};

/// Text: the platform's name, a line feed, and the device's name.
struct Device {
  Head head;
  std::uint64_t type = 0;  ///< CL_DEVICE_TYPE.
  Id id = 0;
  std::uint32_t sharesHostMemory = 0;
};

/// Where a call came from, outside the loader and the layer. Text: the path of that module.
struct Site {
  Head head;
  std::uint64_t address = 0;  ///< The return address, as the module's own file counts it.
  std::uint64_t caller = 0;   ///< That of the function that it lies in. 0 if in another module.
  Id id = 0;
  std::uint32_t unused = 0;
};

/// What clferry adds. Text: a piece of JSON. Pieces with one number join up, in the file's order.
struct Note {
  Head head;
  std::uint64_t number = 0;
};

enum class HostMemory : std::uint8_t { none, ordinary, pinned, svm };

/// One call. It is stored as the call begins, and the members from `end` on are filled in later.
struct Call {
  Head head;
  Id function = 0;  ///< A Text.
  Id site = 0;
  std::uint32_t process = 0;
  std::uint32_t thread = 0;
  Id queue = 0;
  Id device = 0;  ///< Its queue's, or else its context's first.
  /// The memory object that is made, released, written, read, mapped, filled or copied to. For a
  /// launch, the Text of its kernel.
  Id subject = 0;
  Id source = 0;  ///< The object that is copied from.
  std::uint64_t bytes = 0;
  std::uint64_t offset = 0;       ///< In the object. For a rectangle, of its first byte.
  std::uint64_t hostAddress = 0;  ///< For a map, the address that it gave.
  std::uint32_t flags = 0;  ///< Of a new object, or of a map and its unmap. 1 for a last release.
  HostMemory host = HostMemory::none;
  bool blocking = false;
  bool image = false;
  bool staged = false;
  std::array<std::uint32_t, 3> range{};  ///< Of a launch, or an image's pixels. 0 where unused.
  std::array<std::uint16_t, 3> group{};  ///< Of a launch. 0 where the driver chooses.
  std::int16_t error = 0;
  /// With Detail::contents, how many commands so far, this one included, may have changed the
  /// object.
  std::uint32_t changes = 0;
  /// Of a build's source and options, or with Detail::contents of a transfer's bytes. 0 if unknown.
  std::uint64_t hash = 0;
  /// How long the layer spent reading the object back, just before the command.
  std::uint64_t checking = 0;
  std::uint64_t start = 0;

  std::uint64_t end = 0;  ///< 0 while the call has not returned.
  // Its command's stamps, by the device's own clock. 0 where there are none.
  std::uint64_t queued = 0;
  std::uint64_t deviceStart = 0;
  std::uint64_t deviceEnd = 0;
};

static_assert(sizeof(Header) == 96 && sizeof(Call) == 152);

}  // namespace clferry::trace::format
