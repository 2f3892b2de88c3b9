#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/device.hpp"
#include "core/model/settings.hpp"

namespace clferry {

/// Where the bytes go. A case's limit is the best copy on its path.
enum class Path : std::uint8_t { toDevice, toHost, onDevice, onHost, roundTrip, stream, toDisplay };
constexpr auto namesOf(Path) {
  return names("to-device", "to-host", "on-device", "on-host", "round-trip", "stream",
               "to-display");
}

/// The frames in one step of a stream. Each needs room for its result, so large ones are fewer.
inline std::size_t framesInStream(Shape shape) { return shape.bytes() <= Bytes{16} << 20 ? 16 : 8; }

/// What the result must be, given the frame.
enum class Work : std::uint8_t { copy, transpose, convolve, sample, average };
constexpr auto namesOf(Work) { return names("copy", "transpose", "convolve", "sample", "average"); }

/// Whether the result's pixels are calculated, and not merely moved.
constexpr bool calculates(Work work) { return work != Work::copy && work != Work::transpose; }

/// Whether the frame's columns become the result's rows.
inline bool turnsFrame(Work work, const Settings& settings) {
  return work == Work::transpose || settings.reads == Reads::columns;
}

inline Shape resultShape(Work work, const Settings& settings) {
  return turnsFrame(work, settings) ? settings.shape.transposed() : settings.shape;
}

/// The kind of memory that holds the frame on the device.
enum class Memory : std::uint8_t { buffer, image, svm, host };
constexpr auto namesOf(Memory) { return names("buffer", "image", "svm", "host"); }

enum class HostFlag : std::uint8_t { useHostPtr, copyHostPtr, allocHostPtr };
constexpr auto namesOf(HostFlag) {
  return names("USE_HOST_PTR", "COPY_HOST_PTR", "ALLOC_HOST_PTR");
}

/// What a benchmark declares about itself.
struct BenchmarkInfo {
  std::string key;
  std::string label;  ///< Plain words, for tables and charts.
  std::string sentence;
  Path path = Path::onDevice;
  Work work = Work::copy;
  Memory memory = Memory::buffer;
  std::optional<HostFlag> flag{};    ///< The flag that this route puts to the test.
  std::vector<ObjectUse> objects{};  ///< Empty where the benchmark has no such setting.
  std::vector<Setting> takes{};
  bool mayShareMemory = false;         ///< A driver may serve it without moving the frame.
  bool reference = false;              ///< Plans add it to find the limit of its path.
  std::vector<std::string> classes{};  ///< Of its route in the source. `benchmark` fills them in.

  [[nodiscard]] bool has(Setting setting) const { return std::ranges::count(takes, setting) > 0; }
  /// The key up to its slash. Benchmarks of one family do the same job.
  [[nodiscard]] std::string_view family() const;
  /// Each transfer counts the frame once; work in one memory counts a read and a write.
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
