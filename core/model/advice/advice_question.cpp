#include "core/model/advice/advice_question.hpp"

#include <utility>

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/numbers.hpp"

namespace clferry::advice {
namespace {

/// The ways that move a whole frame, and for which resources/programs has code. Plain ones first.
constexpr auto advisedWays =
    names("write", "read", "copy-host-ptr", "use-host-ptr", "alloc-host-ptr", "map",
          "map-invalidate", "pinned", "staged", "via-buffer", "svm");

void checkOneFrame(const Request& request) {
  if (request.sizes.size() > 1 || request.pixels.size() > 1 || request.hostOffsets.size() > 1) {
    throw InputError("advice is for one frame; give one size, one pixel type and one host offset");
  }
  if (request.region) {
    throw InputError(
        "advice is for whole frames; give the region's size as --size, and the bytes in a row of "
        "the frame as --pitch");
  }
  if (!request.workGroups.empty() || !request.radii.empty()) {
    throw InputError("advice is for transfers, which take no work-group or radius; leave it out");
  }
}

std::vector<std::string> keysFor(const Question& question, const Catalog& catalog) {
  const std::string_view family =
      names("upload", "download", "round-trip").at(static_cast<std::size_t>(question.direction));
  std::vector<std::string> keys;
  for (const std::string_view way : advisedWays) {
    for (const BenchmarkInfo& each : catalog) {
      const bool fits = (each.memory == Memory::image) == (question.access == Access::sampled);
      if (each.family() == family && fits && wayOf(each) == way) keys.push_back(each.key);
    }
  }
  return keys;
}

/// A route that would quietly do an easier job than the others must not be ranked with them.
std::optional<std::string> whyNotApplicable(const Case& spec, const Question& question) {
  const std::string_view way = wayOf(spec.benchmark);
  const Request& request = question.request;
  if (std::ranges::count(request.objects, spec.settings.object) == 0) {
    return "it makes a new object for each frame";
  }
  if (request.pitch > question.shape().rowBytes() && !spec.settings.pitch) {
    return "a buffer that is made from host memory cannot have padded rows";
  }
  if (question.allocation == Allocation::own) return std::nullopt;
  if (way == "pinned") return "the frame would have to live in pinned memory";
  if (way == "map" && question.direction != Direction::up) {
    return "the result would stay in the driver's memory";
  }
  if (way == "use-host-ptr" && spec.settings.object == ObjectUse::reused) {
    return "every frame would have to be at the same address";
  }
  return std::nullopt;
}

}  // namespace

Millis Question::timeAllowed() const {
  const double scale = std::max(1.0, static_cast<double>(shape().bytes()) / (32 << 20));
  return timeLimit.value_or(std::chrono::seconds(20) * scale);
}

double parseFrameRate(std::string_view text) {
  if (const auto rate = parseNumber(text, 0.001, 1e6)) return *rate;
  throw InputError(fmt::format(
      "'{}' is not a frame rate; write a number from 0.001 to 1000000, such as 29.97", text));
}

Millis parseTimeLimit(std::string_view text) {
  if (const auto seconds = parseNumber(text, 2.0, 3600.0)) return Millis(*seconds * 1000);
  throw InputError(fmt::format("--time-limit cannot be '{}'; give seconds from 2 to 3600", text));
}

std::string_view wayOf(const BenchmarkInfo& benchmark) {
  const auto last = std::string_view(benchmark.key).substr(benchmark.key.find('/') + 1);
  return last.substr(last.find('-') + 1);
}

Field fieldFor(const Question& question, const Catalog& catalog, const DeviceInfo& device,
               Bytes hostMemory) {
  checkOneFrame(question.request);
  if (const auto lack = whyUnsupported(device, Memory::buffer, question.shape())) {
    throw InputError(*lack + "; choose another pixel type or device");
  }
  if (const auto lack = whyUnsupported(device, Memory::image, question.shape());
      lack && question.access == Access::sampled) {
    throw InputError("sampled access needs an image, but " + *lack + "; choose linear access");
  }
  Request request = question.request;
  request.benchmarks = keysFor(question, catalog);
  // Where it may keep its object, the plain write does, so that a gain over it is not flattered.
  std::ranges::sort(request.objects, std::greater());
  // One route that hangs must leave time for the others.
  request.conditions.timeout = std::chrono::ceil<Nanos>(
      std::max<Millis>(question.timeAllowed() / 2, std::chrono::seconds(5)));

  Field field{makePlan(request, catalog, device, hostMemory), {}};
  for (Case& spec : std::exchange(field.plan.cases, {})) {
    if (spec.role == Role::reference) continue;
    auto reason = whyNotApplicable(spec, question);
    if (!reason) reason = whyUnsupported(device, spec.benchmark, spec.settings);
    if (reason) {
      field.leftOut.push_back({std::move(spec), std::move(*reason)});
    } else {
      field.plan.cases.push_back(std::move(spec));
    }
  }
  return field;
}

}  // namespace clferry::advice
