#include "core/engine/tuning/tuning_cache.hpp"

#include <bit>
#include <fstream>

#include <fmt/format.h>

#include "core/engine/log.hpp"

namespace clferry {
namespace {

std::string checksumOfText(std::string_view text) {
  return checksum(std::as_bytes(std::span(text)));
}

/// Rows that are multiples of a page collide in a cache, and ragged ones cannot be read aligned.
std::string_view alignmentOf(Bytes rowBytes) {
  if (rowBytes % 4096 == 0) return "page";
  return rowBytes % 64 == 0 ? "line" : "ragged";
}

}  // namespace

std::string tuningKey(const DeviceInfo& device, std::span<const KernelVariant> variants,
                      Shape shape) {
  std::string kernels;
  for (const KernelVariant& variant : variants) {
    kernels.append(variant.source->text).append(variant.options).append(describe(variant));
  }
  return fmt::format(
      "{}, {} compute units; {}, driver {}; kernels {}; {} in under 4^{} bytes, rows {}, columns "
      "{}",
      device.name, device.computeUnits, device.platform.version, device.driverVersion,
      checksumOfText(kernels), name(shape.pixel), (std::bit_width(shape.bytes()) + 1) / 2,
      alignmentOf(shape.rowBytes()), alignmentOf(shape.transposed().rowBytes()));
}

std::filesystem::path TuningCache::fileFor(const std::string& key) const {
  return folder_ / (checksumOfText(key) + ".txt");
}

std::string TuningCache::winner(const std::string& key) const {
  if (const auto found = winners_.find(key); found != winners_.end()) return found->second;
  if (folder_.empty()) return {};
  std::array<char, 256> line{};
  std::ifstream(fileFor(key)).getline(line.data(), line.size());
  return line.data();
}

void TuningCache::keep(const std::string& key, const std::string& winner, Stay stay) {
  winners_[key] = winner;
  if (folder_.empty() || stay == Stay::thisRun) return;
  std::error_code shownByTheWrite;
  create_directories(folder_, shownByTheWrite);
  if (!(std::ofstream(fileFor(key)) << winner << '\n' << key << '\n' << std::flush)) {
    engineLog().warn("cannot write '{}', so the next run will tune again", fileFor(key).string());
  }
}

}  // namespace clferry
