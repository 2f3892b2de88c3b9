#include "core/run/catalog.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include "core/base/errors.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

/// What may have been meant by a word that names no benchmark.
std::string hintFor(std::string_view word, const Catalog& catalog) {
  if (word.find(',') != std::string_view::npos) return "keys take spaces between them, and ";
  if (word.find_first_of("0123456789") == 0)
    return "an option's values take commas between them, and ";
  const auto family = word.substr(0, word.find('/'));
  if (std::ranges::count(catalog, family, &BenchmarkInfo::family) == 0) return {};
  return fmt::format("'{}/*' takes the family, and ", family);
}

std::optional<std::string> whyNotAVolume(const DeviceInfo& device, const BenchmarkInfo& benchmark,
                                         const Settings& settings) {
  if (benchmark.volumes == Volumes::no) return "it takes a frame, and not a volume";
  const bool slabs = benchmark.carriesSlabs(settings.shape);
  const Bytes bytes = (slabs ? slabOf(settings) : settings.shape).bytes();
  const Bytes most = std::min(device.maxAllocation, device.globalMemory / benchmark.framesOnDevice /
                                                        (slabs ? framesInFlight : 1));
  if (bytes <= most || benchmark.memory == Memory::host) return std::nullopt;
  return fmt::format("{} takes {}, and the device has room for {}",
                     slabs ? "a slab" : "the whole volume", formatBytes(bytes), formatBytes(most));
}

}  // namespace

Shape slabOf(const Settings& settings) {
  const Shape shape = settings.shape;
  const auto usual =
      static_cast<std::uint32_t>(std::max<Bytes>((Bytes{16} << 20) / shape.sliceBytes(), 1));
  return shape.withDepth(std::min(settings[setting::slab].value_or(usual), shape.size.depth));
}

std::string_view BenchmarkInfo::family() const {
  return std::string_view(key).substr(0, key.find('/'));
}

std::string BenchmarkInfo::shownLabel() const {
  constexpr std::string_view twice = "twice";
  return label.ends_with(twice) ? label.substr(0, label.size() - twice.size()) + "both ways"
                                : label;
}

std::string BenchmarkInfo::jobTitle() const { return job.empty() ? inWords(family()) : job; }

Bytes BenchmarkInfo::bytesMoved(Shape shape) const {
  return shape.bytes() *
         (path == Path::toDevice || path == Path::toHost || path == Path::toDisplay ? 1 : 2);
}

bool matchesGlob(std::string_view key, std::string_view glob) {
  return fnmatch(std::string(glob).c_str(), std::string(key).c_str(), 0) == 0;
}

Catalog selectBenchmarks(const Catalog& catalog, std::span<const std::string> globs) {
  Catalog chosen;
  for (const std::string& glob : globs) {
    bool matched = false;
    for (const BenchmarkInfo& benchmark : catalog) {
      if (!matchesGlob(benchmark.key, glob)) continue;
      matched = true;
      if (std::ranges::count(chosen, benchmark.key, &BenchmarkInfo::key) == 0) {
        chosen.push_back(benchmark);
      }
    }
    if (matched) continue;
    throw InputError(fmt::format("no benchmark matches '{}'; {}'clferry list' shows every key",
                                 glob, hintFor(glob, catalog)));
  }
  return chosen;
}

std::optional<std::string> whyUnsupported(const DeviceInfo& device, Memory memory, Shape shape) {
  if (memory == Memory::host) return std::nullopt;
  if (auto reason = whyTooOld(device)) return reason;
  if (shape.pixel == PixelType::f64 && !device.doubles) return "the device has no doubles";
  if (memory == Memory::svm && device.svm == Svm::none) return "the device has no SVM";
  if (memory != Memory::image) return std::nullopt;
  if (!device.images) return "the device has no images";
  if (shape.pixel == PixelType::f64) return "OpenCL has no 64-bit float image";
  if (isPacked(shape.pixel)) return "OpenCL has no image of 3-byte pixels";
  if (std::ranges::count(device.imagePixels, shape.pixel) == 0) {
    return fmt::format("the device has no {}image format for {}",
                       channelCount(shape.pixel) == 1 ? "single-channel " : "", name(shape.pixel));
  }
  const Size most = shape.size.isVolume() ? device.maxVolume : device.maxImage;
  if (!shape.size.fitsIn(most)) {
    return fmt::format("a {} image is over the device's largest, {}", describe(shape.size),
                       describe(most));
  }
  return std::nullopt;
}

std::optional<std::string> whyUnsupported(const DeviceInfo& device, const BenchmarkInfo& benchmark,
                                          const Settings& settings) {
  if (auto reason = whyTooOld(device)) return reason;
  if (const std::size_t most = std::min(device.maxWorkGroup, device.maxWorkItems[0]);
      settings[setting::workGroup] > most) {
    return fmt::format("the device allows work-groups of at most {}", formatCount(most));
  }
  const Shape shape = settings.shape;
  if (auto reason =
          shape.size.isVolume() ? whyNotAVolume(device, benchmark, settings) : std::nullopt)
    return reason;
  if (benchmark.technique == Technique::cuda && !device.cuda) return std::string(withoutCuda);
  return whyUnsupported(device, benchmark.memory, shape);
}

}  // namespace clferry
