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
//
// A reader skips a record of a kind that it does not know, and the end of one that is longer than
// it expects. So new kinds and new last members need no new version.
namespace clferry::trace::format {

inline constexpr std::array<char, 8> magic{'c', 'l', 'f', 't', 'r', 'a', 'c', 'e'};
inline constexpr std::uint32_t version = 2;
inline constexpr std::uint64_t chunkBytes = std::uint64_t{1} << 16;
inline constexpr std::uint64_t largestLimit = std::uint64_t{1} << 36;

/// On Linux the steady clock is CLOCK_MONOTONIC.
inline std::uint64_t now() {
  const std::chrono::nanoseconds time = std::chrono::steady_clock::now().time_since_epoch();
  return static_cast<std::uint64_t>(time.count());
}

// The layer's environment variables.
inline constexpr const char* fileVariable = "CLFERRY_TRACE";  ///< Without it, nothing is recorded.
/// The fixes that are on, with commas between their names. Each acts where it gains.
inline constexpr const char* fixesVariable = "CLFERRY_FIXES";
/// If it is set, they act wherever that is safe.
inline constexpr const char* forceVariable = "CLFERRY_FORCE";
/// A copy of OPENCL_LAYERS, which ocl-icd cuts short as it reads it.
inline constexpr const char* layersVariable = "CLFERRY_LAYERS";

// NOLINTNEXTLINE(performance-enum-size): the file has four bytes for it.
enum class Detail : std::uint32_t {
  counts,  ///< Only the processes, and what the fixes did.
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
  std::uint64_t stoppedAt = 0;  ///< When the limit, or a lack of room, ended the recording.
  std::uint64_t callers = 0;    ///< How many threads have made a call.
  std::uint64_t spare = 0;
  std::uint64_t hashingTime = 0;
};

/// A thread that has made a call. A list of them in the first chunk tells the sampler where to
/// look.
struct alignas(8) Caller {
  std::int32_t process = 0;
  std::int32_t thread = 0;
};
inline constexpr std::uint64_t callersAt = 4096;
inline constexpr std::uint64_t mostCallers = (chunkBytes - callersAt) / sizeof(Caller);

/// Of whatever one record names in another. From 1, and never used twice; 0 is none, or unknown.
using Id = std::uint32_t;
/// The sampler counts its own from here.
inline constexpr Id firstSamplersId = Id{1} << 31U;

// NOLINTNEXTLINE(performance-enum-size): the file has four bytes for it.
enum class Kind : std::uint32_t {
  none,
  process,
  text,
  deviceOfFormat1,
  siteOfFormat1,
  callOfFormat1,
  note,
  device,
  thread,
  queue,
  frame,
  kernel,
  arguments,
  tally,
  fix,
  call,
  // Each of these belongs to the call before it.
  command,
  waitList,
  data,
  launch,
  build,
  // These stand alone.
  scriptFrame,
  stack,
  look,
  seen,
};

struct Head {
  std::uint32_t size = 0;  ///< With this head and any bytes that follow; a multiple of 8.
  Kind kind{};
};

// Where a record has text or a list, that follows it. Text ends with a zero byte.
constexpr std::size_t roomAfter(std::size_t bytes) { return bytes / 8 * 8 + 8; }

/// A process has loaded the layer. Text: its program's path.
struct Process {
  Head head{0, Kind::process};
  std::uint64_t time = 0;
  std::uint32_t process = 0;
  std::uint32_t unused = 0;
};

/// The name of an OpenCL function or of a kernel, or the path of a module or of a script.
struct Text {
  Head head{0, Kind::text};
  Id id = 0;
  std::uint32_t unused = 0;
};

/// What clferry adds. Text: a piece of JSON. Pieces with one number join up, in the file's order.
struct Note {
  Head head{0, Kind::note};
  std::uint64_t number = 0;
};

/// Text: the platform's name, the device's name and the driver's version, a line each.
struct Device {
  Head head{0, Kind::device};
  std::uint64_t type = 0;  ///< CL_DEVICE_TYPE.
  Id id = 0;
  std::uint32_t place = 0;  ///< Among its platform's devices, which tells two of one name apart.
  std::uint32_t units = 0;  ///< CL_DEVICE_MAX_COMPUTE_UNITS.
  std::uint16_t sharesHostMemory = 0;
  std::uint16_t allowsUnevenGroups = 0;
};

struct Thread {
  Head head{0, Kind::thread};
  Id id = 0;
  std::uint32_t process = 0;
  std::uint32_t isSecondary = 0;  ///< It is not the one that the process started with.
  std::uint32_t unused = 0;
};

struct Queue {
  Head head{0, Kind::queue};
  Id id = 0;
  std::uint16_t outOfOrder = 0;
  std::uint16_t profilingAdded = 0;  ///< By the layer.
};

/// One level of a stack. A call names its innermost one outside the loader and the layer.
struct Frame {
  Head head{0, Kind::frame};
  std::uint64_t address = 0;  ///< The return address, as the module's own file counts it.
  Id id = 0;
  Id caller = 0;
  Id module = 0;  ///< A Text.
  std::uint32_t unused = 0;
};

/// One level of a Python stack.
struct ScriptFrame {
  Head head{0, Kind::scriptFrame};
  Id id = 0;
  Id caller = 0;
  Id file = 0;      ///< A Text.
  Id function = 0;  ///< A Text.
  std::uint32_t line = 0;
  std::uint32_t unused = 0;
};

/// Both stacks of a Python's thread. A call names it in place of a Frame.
struct Stack {
  Head head{0, Kind::stack};
  Id id = 0;
  Id native = 0;  ///< A Frame.
  Id script = 0;  ///< A ScriptFrame.
  std::uint32_t unused = 0;
};

/// The sampler has looked at the threads. A Seen follows for each whose stack has changed.
struct Look {
  Head head{0, Kind::look};
  std::uint64_t time = 0;
};

struct Seen {
  Head head{0, Kind::seen};
  Id thread = 0;  ///< The sampler's own id for it.
  Id frame = 0;   ///< A Frame or a ScriptFrame. 0 if it has none, or has ended.
};

/// A kernel, or a command buffer, which has the names of its kernels.
struct Kernel {
  Head head{0, Kind::kernel};
  std::uint64_t code = 0;  ///< Its program's `Build::hash`.
  Id id = 0;
  Id name = 0;  ///< A Text.
  Id program = 0;
  std::uint32_t allowsUnevenGroups = 0;
};

struct Argument {
  // NOLINTNEXTLINE(performance-enum-size): the file has four bytes for it.
  enum class Is : std::uint32_t { unset, value, localMemory, pointer, object, readOnlyObject };

  Is is = Is::unset;
  /// An object's Id, the bytes of local memory, or else a hash with a key that is not stored.
  std::uint32_t value = 0;
};

/// All of a kernel's, at some launch. List: an Argument for each.
struct Arguments {
  Head head{0, Kind::arguments};
  Id id = 0;
  std::uint32_t count = 0;
};

/// The brief calls of one function, which have no record of their own. It grows atomically.
struct Tally {
  Head head{0, Kind::tally};
  std::uint64_t calls = 0;
  std::uint64_t time = 0;
  Id function = 0;
  std::uint32_t unused = 0;
};

/// What a fix has done. It grows atomically. Text: its name.
struct Fix {
  Head head{0, Kind::fix};
  std::uint64_t calls = 0;
  std::uint64_t bytes = 0;
};

/// What a call does.
enum class Action : std::uint8_t {
  unknown,  ///< It may take any time on its queue, and change any memory.
  setUp,    ///< Finds devices, or makes a context or a queue.
  build,
  allocate,
  release,
  upload,
  download,
  map,
  unmap,
  copy,  ///< Within the device.
  fill,
  migrate,
  launch,
  replay,  ///< Runs a command buffer.
  marker,
  barrier,
  wait,
  userEvent,  ///< Makes one.
  signal,     ///< Sets one.
  callback,   ///< Asks for one, or is the run of one.
  other,      ///< It neither waits, nor orders commands, nor changes memory.
  // Brief ones are only tallied, unless they were slow or an argument was refused.
  query,  ///< Also keeps or releases an object that holds no data.
  argument,
  // These are no calls of the program.
  idle,  ///< A thread did no work of its own, between two polls of an event or before its callback.
  check,  ///< The layer reads an object, to hash it.
};

/// It is stored with its parts as the call begins, and they are filled in as it goes on.
struct Call {
  Head head{0, Kind::call};
  std::uint64_t start = 0;
  std::uint64_t end = 0;  ///< 0 while the call has not returned.
  Id function = 0;        ///< A Text.
  Id frame = 0;
  Id thread = 0;
  Id device = 0;  ///< Its queue's, or else its context's first.
  std::int32_t error = 0;
  Action action = Action::unknown;
  std::uint8_t skippable = 0;  ///< A build of the kind that the fix `builds` takes.
  std::array<std::uint8_t, 2> unused{};
};

/// For a call with a queue, or about one event.
struct Command {
  Head head{0, Kind::command};
  Id queue = 0;
  Id event = 0;   ///< Only if the program has it.
  Id series = 0;  ///< Launches of one series do the same work, so a sample of them is stamped.
  std::uint16_t blocking = 0;
  std::uint16_t leftOut = 0;  ///< Of that sample.
  // By the device's own clock. 0 where there are no stamps.
  std::uint64_t queued = 0;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// List: an Id for each event.
struct WaitList {
  Head head{0, Kind::waitList};
  std::uint32_t count = 0;
  std::uint32_t unused = 0;
};

enum class HostMemory : std::uint8_t { none, ordinary, pinned, svm };

/// For a call that makes, releases, moves or maps memory.
struct Data {
  Head head{0, Kind::data};
  Id object = 0;  ///< That is made, released, written, read, mapped, filled or copied to.
  Id source = 0;  ///< That is copied from, or whose bytes a new object shares.
  std::uint64_t bytes = 0;
  std::uint64_t offset = 0;       ///< In the object. For a rectangle, of its first byte.
  std::uint64_t hostAddress = 0;  ///< For a map, the address that it gave.
  // With Detail::contents. Their key is not stored, and is one process's own.
  std::uint64_t hash = 0;                 ///< Of the bytes that it carried.
  std::uint64_t held = 0;                 ///< Of the bytes that an upload replaced.
  std::array<std::uint32_t, 3> pixels{};  ///< The sides of an image, or of its region.
  std::uint32_t flags = 0;  ///< Of a new object, or of a map and its unmap. 1 for a last release.
  HostMemory host = HostMemory::none;
  std::uint8_t image = 0;
  std::uint8_t intoNewPages = 0;  ///< A large read, into memory that had never been touched.
  std::array<std::uint8_t, 5> unused{};
};

struct Launch {
  Head head{0, Kind::launch};
  Id kernel = 0;
  Id arguments = 0;
  std::array<std::uint32_t, 3> range{};  ///< 0 where unused.
  std::array<std::uint32_t, 3> group{};  ///< 0 where the driver chooses.
};

struct Build {
  Head head{0, Kind::build};
  std::uint64_t hash =
      0;  ///< Of the source, its headers and the options. 0 if it compiled nothing.
};

static_assert(sizeof(Header) == 96 && sizeof(Call) == 48 && sizeof(Command) == 48 &&
              sizeof(Data) == 80 && sizeof(Launch) == 40);

}  // namespace clferry::trace::format
