#include "core/advice/question.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>

#include "core/advice/slab_routes.hpp"
#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace clferry::advice {
namespace {

void checkOneFrame(const Request& request) {
  if (request.sizes.size() > 1 || request.pixels.size() > 1 ||
      request[setting::hostOffset].size() > 1) {
    throw InputError("advice is for one frame; give one size, one pixel type and one host offset");
  }
  if (request[setting::frames].size() > 1) {
    throw InputError(
        "advice is for one kind of stream; give --frames same or --frames different, or compare "
        "the two with 'clferry run'");
  }
  if (request.settings.contains(setting::region)) {
    throw InputError(
        "advice is for whole frames; give the region's size as --size, and the bytes in a row of "
        "the frame as --pitch");
  }
  if (request.settings.contains(setting::slab) && !request.sizes.at(0).isVolume())
    throw InputError(
        "slabs are parts of a volume; leave out --slab, or give a size such as 512x512x400");
  const std::set<AnySetting> taken{setting::object, setting::hostOffset, setting::pitch,
                                   setting::slab, setting::frames};
  for (const auto& [setting, values] : request.settings) {
    if (taken.contains(setting)) continue;
    throw InputError("advice is for transfers of one frame, which take no " + setting->name +
                     "; leave it out");
  }
}

std::vector<std::string> keysFor(const Question& question, const Catalog& catalog) {
  const Path path = std::array{Path::toDevice, Path::toHost, Path::roundTrip}.at(
      static_cast<std::size_t>(question.direction));
  std::vector<std::string> keys;
  for (const Technique technique : allOf<Technique>()) {
    // Advice is for whole frames in OpenCL. resources/programs has code for every other technique.
    if (technique == Technique::rectangle || technique == Technique::cuda) continue;
    for (const BenchmarkInfo& each : catalog) {
      const bool fits = (each.memory == Memory::image) == (question.access == Access::sampled);
      if (each.path == path && fits && each.technique == technique) keys.push_back(each.key);
    }
  }
  if (streamsSlabs(question))
    keys.insert(keys.end(), {"stream/overlapped-write", "stream/overlapped"});
  return keys;
}

/// A route that would quietly do an easier job than the others must not be ranked with them.
std::optional<std::string> whyNotApplicable(const Case& spec, const Question& question,
                                            const DeviceInfo& device) {
  const Technique way = spec.benchmark.technique.value();
  const Request& request = question.request;
  // The few slabs that the device holds are no objects of the user's.
  const bool slabs = spec.benchmark.path == Path::stream && !question.kernel;
  if (slabs && way == Technique::pinned) {
    if (question.layout()[setting::pitch]) return "its pinned slabs have no padded rows";
    if (question.shape().bytes() > device.maxAllocation)
      return "the volume is too large for one piece of pinned memory";
  }
  // An object that is the frame's own memory costs next to nothing to make, and cannot be kept.
  const bool wraps =
      way == Technique::useHostPtr && spec.settings[setting::frames] == Frames::different;
  if (!slabs && !wraps &&
      std::ranges::count(request[setting::object], spec.settings[setting::object]) == 0) {
    return spec.benchmark.path == Path::stream ? "it keeps its objects"
                                               : "it makes a new object for each frame";
  }
  if (question.layout()[setting::pitch] && !spec.settings[setting::pitch]) {
    return "a buffer that is made from host memory cannot have padded rows";
  }
  if (question.allocation == Allocation::own) return std::nullopt;
  if (way == Technique::pinned) return "the frame would have to live in pinned memory";
  if (way == Technique::map && question.direction != Direction::up && !question.kernel) {
    return "the result would stay in the driver's memory";
  }
  if (way == Technique::useHostPtr && spec.settings[setting::object] == ObjectUse::reused) {
    return "every frame would have to be at the same address";
  }
  return std::nullopt;
}

/// The round trips take the kernel, and the plain and the pinned one get an overlapped twin.
void makeWholeJobs(Plan& plan, const TunedKernel& kernel) {
  plan.kernel = kernel.description;
  // Three rounds of one sample are the least that can be compared.
  if (kernel.time > Millis(20)) plan.conditions.iterations = 3;
  std::map<Technique, Case> twins;
  for (Case& spec : plan.cases) {
    if (spec.role == Role::reference) continue;
    spec.configuration = kernel.configuration;
    spec.benchmark.job = "The whole job";
    const Technique way = spec.benchmark.technique.value();
    if (way == Technique::write || way == Technique::pinned) twins.emplace(way, spec);
  }
  for (auto& [way, spec] : twins) {
    const bool pinned = way == Technique::pinned;
    BenchmarkInfo& info = spec.benchmark;
    info.key = fmt::format("stream/overlapped-{}", name(way));
    info.label = pinned ? "Overlapped: pinned" : "Overlapped: write and read";
    info.sentence = fmt::format(
        "Keep three frames on their way from and to {} memory, with a queue for each stage",
        pinned ? "pinned" : "ordinary");
    info.path = Path::stream;
    spec.settings.set(setting::object, ObjectUse::reused);
    plan.cases.push_back(spec);
  }
}

}  // namespace

void includeKernel(Question& question, TunedKernel kernel) {
  const user::Description& description = kernel.description;
  if (description.frameBuffer() == nullptr ||
      description.buffersThatHold(user::Holds::result).size() != 1) {
    throw InputError(
        "advice is for a kernel that takes a frame and gives one result; describe one buffer as "
        "the frame, and all but one result as scratch");
  }
  for (const user::Buffer& buffer : description.buffers) {
    if (buffer.start != user::Start::frame || buffer.image == description.frameBuffer()->image)
      continue;
    throw InputError(fmt::format(
        "'{}' starts as the frame, which arrives in another kind of object; make the two alike",
        buffer.name));
  }
  question.direction = Direction::roundTrip;
  question.access = description.frameBuffer()->image ? Access::sampled : Access::linear;
  if (!question.request.settings.contains(setting::object))
    question.request.set(setting::object, {ObjectUse::reused});
  question.kernel = std::move(kernel);
}

Settings Question::layout() const {
  Settings settings = Settings{shape()}.set(setting::frames, Frames::different);
  for (const auto& [setting, values] : request.settings) settings.assign(setting, values.at(0));
  settings.values.erase(setting::slab);
  return settings;
}

Millis Question::timeAllowed() const {
  const double scale = std::max(1.0, static_cast<double>(shape().bytes()) / (32 << 20));
  return timeLimit.value_or(
      std::max<Millis>(std::chrono::seconds(20) * scale, kernel ? 400 * kernel->time : Millis()));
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

Candidates candidatesFor(const Question& question, const Catalog& catalog, const DeviceInfo& device,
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
  request.settings.erase(setting::slab);
  request.set(setting::frames, {question.layout()[setting::frames]});
  // Where it may keep its object, the plain write does, so that a gain over it is not flattered.
  auto objects = request[setting::object];
  std::ranges::sort(objects, std::greater());
  request.set(setting::object, objects);
  // One route that hangs must leave time for the others.
  request.conditions.timeout = std::chrono::ceil<Nanos>(
      std::max<Millis>(question.timeAllowed() / 2, std::chrono::seconds(5)));

  Candidates candidates{makePlan(request, catalog, device, hostMemory), {}};
  candidates.plan.conditions.iterations.reset();
  addSlabRoutes(candidates.plan, question);
  if (question.kernel) makeWholeJobs(candidates.plan, *question.kernel);
  for (Case& spec : std::exchange(candidates.plan.cases, {})) {
    if (spec.role == Role::reference) continue;
    auto reason = whyNotApplicable(spec, question, device);
    if (!reason) reason = whyUnsupported(device, spec.benchmark, spec.settings);
    if (reason) {
      candidates.leftOut.push_back({std::move(spec), std::move(*reason)});
    } else {
      candidates.plan.cases.push_back(std::move(spec));
    }
  }
  if (candidates.plan.cases.empty())
    throw InputError("no route can carry this volume: " + candidates.leftOut.back().reason +
                     "; choose a smaller slab");
  return candidates;
}

}  // namespace clferry::advice
