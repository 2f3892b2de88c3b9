#include "core/benchmarks/parts/transfer_info.hpp"

#include <fmt/format.h>

namespace clferry {

BenchmarkInfo Transfer::in(Memory memory, Path path) const {
  static const std::map<Path, std::string_view> families{
      {Path::toDevice, "upload"}, {Path::toHost, "download"}, {Path::roundTrip, "round-trip"}};
  const std::string_view kind = clferry::name(memory);
  BenchmarkInfo info{.key = fmt::format("{}/{}-{}", families.at(path), kind, name),
                     .label = (memory == Memory::image ? "Image: " : "Buffer: ") + label,
                     .sentence = fmt::format(fmt::runtime(sentence), kind),
                     .path = path,
                     .memory = memory,
                     .flag = flag,
                     .objects = allOf<ObjectUse>(),
                     .takes = {Setting::hostOffset, Setting::context},
                     .mayShareMemory = mayShareMemory,
                     .reference = pinned && memory == Memory::buffer};
  if (flag == HostFlag::copyHostPtr) info.objects = {ObjectUse::fresh};
  if (!pinned) info.takes.push_back(Setting::pages);
  if (takesRegion) info.takes.push_back(Setting::region);
  // A buffer that is made from host memory has no rows to pad.
  const bool madeFromHost = flag == HostFlag::useHostPtr || flag == HostFlag::copyHostPtr;
  if (memory == Memory::image || !madeFromHost) info.takes.push_back(Setting::pitch);
  return info;
}

}  // namespace clferry
