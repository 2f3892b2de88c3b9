#include "core/engine/opencl/build_failure.hpp"

#include <sstream>

#include "core/base/system/pocl_needs.hpp"

namespace clferry {

std::string whyNotBuilt(const DeviceInfo& device, const std::string& log) {
  if (isPocl(device.platform)) {
    if (const auto cache = unwritableKernelCache()) return cannotWriteAdvice(*cache);
  }
  std::istringstream lines(log);
  if (std::string first; std::getline(lines >> std::ws, first)) return first;
  return "the driver's compiler, for " + device.languageVersion +
         ", gave no reason; 'clferry doctor' tells whether it can build any kernel";
}

}  // namespace clferry
