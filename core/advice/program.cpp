#include "core/advice/program.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "core/advice/template.hpp"

namespace clferry::advice {
namespace {

/// A C++ string literal. `?` could begin a trigraph.
std::string literalOf(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    const bool safe = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    literal += safe ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

/// "12, 2 << 20": the threads and the chunk of one leg of a staged route.
std::string stagingOf(const Parameters& parameters, const std::string& leg) {
  const Bytes chunk = parameters.at(leg + "-chunk-bytes");
  const int shift = chunk % (1 << 20) == 0 ? 20 : 10;
  return fmt::format("{}, {} << {}", parameters.at(leg + "-threads"), chunk >> shift, shift);
}

bool hasFloatChannels(PixelType pixel) { return bytesPerChannel(pixel) == 4; }

std::set<std::string_view> factsOf(const Case& spec, Direction direction) {
  const Technique way = spec.benchmark.technique.value();
  const ObjectUse object = spec.settings[setting::object].value();
  std::set facts{name(way), name(direction), name(spec.benchmark.memory), name(object)};
  if (spec.settings[setting::pitch]) facts.insert("pitched");
  if (hasFloatChannels(spec.settings.shape.pixel)) facts.insert("float");
  if (direction != Direction::down || way != Technique::map) facts.insert("host-memory");
  if (direction == Direction::down) return facts;
  if (way == Technique::map || way == Technique::mapInvalidate || way == Technique::allocHostPtr ||
      way == Technique::svm)
    facts.insert("fills");
  if (way == Technique::write || way == Technique::pinned || way == Technique::viaBuffer ||
      (way == Technique::useHostPtr && object == ObjectUse::reused)) {
    facts.insert("writes");
  }
  return facts;
}

/// The kernel is built and launched as in frame_reader.cpp and copy_kernel.hpp of the benchmarks.
void addKernel(Filling& filling, PixelType pixel, const DeviceInfo& device) {
  const bool image = filling.facts.contains("image");
  const bool reads = filling.facts.contains("up");
  const bool cpu = device.type == DeviceType::cpu;
  std::size_t x = image ? (reads ? 32 : 16) : 256;
  std::size_t y = 256 / x;
  if (reads && cpu) x = y = 1;
  while (x * y > 1 && (x * y > device.maxWorkGroup || x > device.maxWorkItems[0] ||
                       y > device.maxWorkItems[1])) {
    (x > y ? x : y) /= 2;
  }
  const int count = cpu ? 4096 : 16;
  const std::map<std::size_t, std::string_view> carriers{
      {1, "uchar"}, {2, "ushort"}, {4, "uint"}, {8, "ulong"}, {16, "uint4"}};
  std::string options = image ? fmt::format("-DREAD=read_image{0} -DWRITE=write_image{0}",
                                            hasFloatChannels(pixel) ? "f" : "ui")
                              : fmt::format("-DPIXEL_BYTES={} -DPIXEL={}", bytesPerPixel(pixel),
                                            carriers.at(bytesPerPixel(pixel)));
  if (reads && !image) options += fmt::format(" -DGROUP={}", x);
  if (reads) options += fmt::format(" -DCOUNT={}", count);
  filling.values.insert({{"OPTIONS", options},
                         {"GROUP_X", std::to_string(x)},
                         {"GROUP_Y", std::to_string(y)},
                         {"COUNT", std::to_string(count)}});
}

}  // namespace

std::string programFor(const Ranked& route, const Answer& answer) {
  const auto& [benchmark, settings, role] = route.spec;
  const auto [size, pixel] = settings.shape;
  const bool fromHost =
      benchmark.flag == HostFlag::useHostPtr || benchmark.flag == HostFlag::copyHostPtr;
  Filling filling{
      factsOf(route.spec, answer.question.direction),
      {{"KEY", benchmark.key},
       {"SENTENCE", benchmark.sentence},
       {"FRAME", fmt::format("{}x{} {}", size.width, size.height, name(pixel))},
       {"OBJECT", std::string(name(settings[setting::object].value()))},
       {"MEDIAN", formatNumber(route.timing.estimate.median.count()) + " ms"},
       {"PLATFORM", literalOf(answer.device.platform.name)},
       {"DEVICE", literalOf(answer.device.name)},
       {"CORES", std::to_string(answer.cores)},
       {"WIDTH", std::to_string(size.width)},
       {"HEIGHT", std::to_string(size.height)},
       {"PIXEL_BYTES", std::to_string(bytesPerPixel(pixel))},
       {"PITCH", settings[setting::pitch] ? settings.textOf(setting::pitch) : "rowBytes"},
       {"OFFSET", std::to_string(settings[setting::hostOffset])},
       {"ORDER", channelCount(pixel) == 1 ? "CL_R" : "CL_RGBA"},
       {"CHANNEL", hasFloatChannels(pixel)
                       ? "CL_FLOAT"
                       : fmt::format("CL_UNSIGNED_INT{}", 8 * bytesPerChannel(pixel))},
       {"INPUT_ARGUMENTS", fromHost ? "cl, frame" : "cl"},
       {"OUTPUT_ARGUMENTS", fromHost ? "cl, result" : "cl"}}};
  addKernel(filling, pixel, answer.device);
  if (filling.facts.contains("staged")) {
    const Direction direction = answer.question.direction;
    if (direction != Direction::down)
      filling.values["UP_STAGING"] = stagingOf(route.parameters, "up");
    if (direction != Direction::up)
      filling.values["DOWN_STAGING"] = stagingOf(route.parameters, "down");
  }
  return expand(programTemplates(), "program.cpp.in", filling);
}

}  // namespace clferry::advice
