#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/device.hpp"
#include "core/base/settings.hpp"
#include "core/run/phase.hpp"

namespace clferry {

/// Where the bytes go. A case's limit is the best copy on its path.
enum class Path : std::uint8_t { toDevice, toHost, onDevice, onHost, roundTrip, stream, toDisplay };
constexpr auto namesOf(Path) {
  return names("to-device", "to-host", "on-device", "on-host", "round-trip", "stream",
               "to-display");
}

/// The frames in one step of a stream. Each needs room for its result, so large ones are fewer.
inline std::size_t framesInStream(Shape shape) { return shape.bytes() <= Bytes{16} << 20 ? 16 : 8; }

/// The part of a volume that a stream sends at a time.
Shape slabOf(const Settings& settings);

/// Whether a benchmark takes volumes. A glob leaves one that takes only those out of a frame's run.
enum class Volumes : std::uint8_t { no, too, only };
constexpr auto namesOf(Volumes) { return names("no", "too", "only"); }

/// Of an overlapped job with the user's kernel: those that are on their way at once, and those that
/// a step times, which are fewer if they are slow.
inline constexpr std::size_t framesInFlight = 3;
inline std::size_t framesTimedInJob(Millis each) {
  return static_cast<std::size_t>(std::clamp<double>(Millis(30) / each, framesInFlight, 16));
}

/// The kind of memory that holds the frame on the device.
enum class Memory : std::uint8_t { buffer, image, svm, host };
constexpr auto namesOf(Memory) { return names("buffer", "image", "svm", "host"); }

enum class HostFlag : std::uint8_t { useHostPtr, copyHostPtr, allocHostPtr };
constexpr auto namesOf(HostFlag) {
  return names("USE_HOST_PTR", "COPY_HOST_PTR", "ALLOC_HOST_PTR");
}

/// How a route does its job, where findings or advice need to know. Advice tries them in this
/// order.
enum class Technique : std::uint8_t {
  write,
  read,
  copyHostPtr,
  useHostPtr,
  allocHostPtr,
  map,
  mapInvalidate,
  pinned,
  staged,
  viaBuffer,
  svm,
  rectangle,
  tuned,
  cuda
};
constexpr auto namesOf(Technique) {
  return names("write", "read", "copy-host-ptr", "use-host-ptr", "alloc-host-ptr", "map",
               "map-invalidate", "pinned", "staged", "via-buffer", "svm", "rect", "tuned", "cuda");
}

/// What a benchmark declares about itself.
struct BenchmarkInfo {
  std::string key;
  std::string label;  ///< Plain words, for tables and charts.
  std::string sentence;
  Path path = Path::onDevice;
  Memory memory = Memory::buffer;
  std::optional<HostFlag> flag{};    ///< The flag that this route puts to the test.
  std::vector<ObjectUse> objects{};  ///< Empty where the benchmark has no such setting.
  std::vector<AnySetting> takes{};
  bool mayShareMemory = false;  ///< A driver may serve it without moving the frame.
  bool reference = false;       ///< Plans add it to find the limit of its path.
  /// The heading under which it is ranked, if that is not its family's name.
  std::string job{};
  std::optional<Technique> technique{};
  std::string baseline{};    ///< The key of the plain route that its technique is held against.
  std::string bufferTwin{};  ///< The key of the route that does with a buffer what it does.

  // `benchmark` fills in the rest, from its workload.
  std::string work = "copy";
  std::vector<Phase> phases{};
  std::size_t framesOnDevice = 2;
  Volumes volumes = Volumes::no;

  /// Empty but in old runs. It stays because programs may read that JSON field.
  std::vector<std::string> classes{};

  [[nodiscard]] bool has(AnySetting setting) const {
    return setting == setting::object ? !objects.empty() : std::ranges::count(takes, setting) > 0;
  }
  /// Whether the device holds only some slabs of such a frame.
  [[nodiscard]] bool carriesSlabs(Shape shape) const {
    return path == Path::stream && shape.size.isVolume();
  }
  /// Its label as the window and the terminal give it. Files keep the label itself.
  [[nodiscard]] std::string shownLabel() const;
  /// The key up to its slash.
  [[nodiscard]] std::string_view family() const;
  [[nodiscard]] std::string jobTitle() const;

  /// Unless its workload says, each transfer counts the frame once, and work in one memory counts a
  /// read and a write.
  [[nodiscard]] Bytes bytesMoved(Shape shape) const;
};

using Catalog = std::vector<BenchmarkInfo>;

/// `*` stands for any text and `?` for one character.
bool matchesGlob(std::string_view key, std::string_view glob);

/// The benchmarks that the keys or globs name, each once. Throws InputError if one names none.
Catalog selectBenchmarks(const Catalog& catalog, std::span<const std::string> globs);

/// What the device lacks to hold such a frame in that kind of memory, if anything.
std::optional<std::string> whyUnsupported(const DeviceInfo& device, Memory memory, Shape shape);
std::optional<std::string> whyUnsupported(const DeviceInfo& device, const BenchmarkInfo& benchmark,
                                          const Settings& settings);

}  // namespace clferry
