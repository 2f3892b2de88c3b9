#include "core/benchmarks/parts/transfer_info.hpp"

#include <fmt/format.h>

namespace clferry {

BenchmarkInfo TransferInfo::in(Memory memory, Path path) const {
  static const std::map<Path, std::string_view> families{
      {Path::toDevice, "upload"}, {Path::toHost, "download"}, {Path::roundTrip, "round-trip"}};
  const std::string_view kind = name(memory);
  const auto keyOf = [path](Memory in, Technique by) {
    return fmt::format("{}/{}-{}", families.at(path), name(in), name(by));
  };
  const bool pinned = technique == Technique::pinned;
  BenchmarkInfo info{
      .key = keyOf(memory, technique),
      .label = (memory == Memory::image ? "Image: " : "Buffer: ") + label,
      .sentence = fmt::format(fmt::runtime(sentence), kind),
      .path = path,
      .memory = memory,
      .flag = flag,
      .objects = allOf<ObjectUse>(),
      .takes = {setting::hostOffset, setting::context, setting::frames},
      .mayShareMemory = mayShareMemory,
      .reference = pinned && memory == Memory::buffer,
      .technique = technique,
      .baseline = keyOf(memory, path == Path::toHost ? Technique::read : Technique::write),
      .bufferTwin = memory == Memory::image ? keyOf(Memory::buffer, technique) : ""};
  if (flag == HostFlag::copyHostPtr) info.objects = {ObjectUse::fresh};
  if (!pinned) info.takes.push_back(setting::pages);
  if (pinned || technique == Technique::write || technique == Technique::read)
    info.takes.push_back(setting::slab);
  if (technique == Technique::rectangle) info.takes.push_back(setting::region);
  // A buffer that is made from host memory has no rows to pad.
  const bool madeFromHost = flag == HostFlag::useHostPtr || flag == HostFlag::copyHostPtr;
  if (memory == Memory::image || !madeFromHost) info.takes.push_back(setting::pitch);
  return info;
}

}  // namespace clferry
