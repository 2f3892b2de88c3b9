#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include "core/engine/opencl/kernel.hpp"

namespace clferry {

/// All that the choice among these variants depends on: the device, its driver, the kernels' text
/// and options, and the frame's class of size and alignment.
std::string tuningKey(const DeviceInfo& device, std::span<const KernelVariant> variants,
                      Shape shape);

/// The name of the winning variant for each key. Each is a small text file, so that several
/// processes can share the folder. What cannot be read or written is simply tuned again.
class TuningCache {
 public:
  enum class Stay : std::uint8_t { thisRun, onDisk };

  /// With an empty path, winners last only as long as the object.
  explicit TuningCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Empty if there is none. A damaged file gives text that names no variant.
  [[nodiscard]] std::string winner(const std::string& key) const;
  void keep(const std::string& key, const std::string& winner, Stay stay);

 private:
  [[nodiscard]] std::filesystem::path fileFor(const std::string& key) const;

  std::filesystem::path folder_;
  std::map<std::string, std::string> winners_;
};

}  // namespace clferry
