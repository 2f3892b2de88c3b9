#include "tests/support/invented_run.hpp"

#include "core/run/old_files.hpp"

namespace clferry::test {
namespace {

Nanos nanos(double milliseconds) { return std::chrono::round<Nanos>(Millis(milliseconds)); }

RunStarted startOf(std::vector<Case> cases, DeviceInfo device) {
  const Shape shape = cases.at(0).settings.shape;
  return {"0.0", "2000-01-01T00:00:00Z", {}, {std::move(device), {}, shape, std::move(cases)}};
}

}  // namespace

DeviceInfo inventedDevice() {
  DeviceInfo device;
  device.name = "Invented";
  device.type = DeviceType::gpu;
  device.globalMemory = Bytes{8} << 30;
  device.maxAllocation = Bytes{1} << 30;
  device.doubles = device.images = true;
  device.maxImage = {16384, 8192};
  device.imagePixels = {PixelType::u8, PixelType::f32, PixelType::rgba8};
  return device;
}

Case inventedCase(const std::string& key, Path path) {
  Case spec{
      {.key = key, .label = key.substr(key.find('/') + 1), .sentence = "Invented", .path = path},
      {{{1000, 1000}, PixelType::f32}}};
  declareByKey(spec.benchmark);
  return spec;
}

InventedRun::InventedRun(std::vector<Case> cases, DeviceInfo device)
    : run_(startOf(std::move(cases), std::move(device))) {}

InventedRun& InventedRun::rounds(std::size_t caseIndex, const std::vector<double>& medians,
                                 std::optional<double> handover) {
  for (const double median : medians) {
    run_.apply(RoundStarted{caseIndex});
    if (!run_.records()[caseIndex].cold) run_.apply(ColdSample{caseIndex, nanos(median * 50), {}});
    Samples samples;
    for (const double factor : {0.99, 1.0, 1.01}) {
      Sample sample{nanos(median * factor), nanos(median * factor / 2)};
      sample.phases[Phase::transfer] = sample.wall * 3 / 4;
      sample.phases[Phase::firstUse] = sample.wall / 4;
      samples.append(sample);
    }
    run_.apply(WarmSamples{caseIndex, samples});
    RoundFinished finished{caseIndex, nanos(median * 5), nanos(handover.value_or(median)), {}, {}};
    finished.control = control_;
    run_.apply(finished);
  }
  return *this;
}

InventedRun& InventedRun::steady(std::size_t caseIndex, double median,
                                 std::optional<double> handover) {
  for (int i = 0; i < 5; ++i)
    rounds(caseIndex, {median * (1 + i / 1e3), median * (1 - i / 1e3)}, handover);
  return end(caseIndex, Outcome::ok);
}

InventedRun& InventedRun::control(double milliseconds) {
  control_ = {nanos(milliseconds), nanos(milliseconds / 2)};
  return *this;
}

InventedRun& InventedRun::end(std::size_t caseIndex, Outcome outcome, const std::string& reason) {
  run_.apply(CaseFinished{caseIndex, outcome, reason});
  return *this;
}

InventedRun& InventedRun::finish() {
  run_.apply(RunFinished{});
  return *this;
}

std::string refusal(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

std::mt19937_64 seeded(std::uint64_t seed) { return std::mt19937_64(seed); }

Frame noise(Shape shape, std::uint64_t seed) {
  auto random = seeded(seed);
  std::uniform_real_distribution<double> values(
      isFloat(shape.pixel) ? -1000 : 0, isFloat(shape.pixel) ? 1000 : fullScale(shape.pixel));
  return {shape, [&](std::span<std::byte> bytes) {
            for (std::size_t i = 0; i < shape.size.pixels() * channelCount(shape.pixel); ++i) {
              writeChannel(shape.pixel, bytes, i, values(random));
            }
          }};
}

Frame transposeOf(const Frame& frame) {
  return {frame.shape().transposed(), [&](std::span<std::byte> bytes) {
            auto out = bytes.begin();
            for (std::size_t x = 0; x < frame.size().width; ++x) {
              for (std::size_t y = 0; y < frame.size().height; ++y) {
                out = std::ranges::copy(frame.pixel(x, y), out).out;
              }
            }
          }};
}

}  // namespace clferry::test
