#include "core/user_kernel/worker/subject.hpp"

#include <cstring>
#include <random>

#include <fmt/format.h>

#include "core/base/frames/axes.hpp"
#include "core/engine/round.hpp"
#include "core/user_kernel/description/rewrite.hpp"
#include "core/user_kernel/description/truth.hpp"
#include "core/user_kernel/worker/checks/comparison.hpp"
#include "core/user_kernel/worker/checks/inspection.hpp"

namespace clferry::user {
namespace {

constexpr const char* referenceKernel = "the reference kernel";

const Configuration& baselineOf(const Setup& setup) {
  return setup.turn.baseline->configuration.value();
}

/// Each buffer is read or written once. One that changes in place is both, and so is scratch.
Bytes bytesMovedBy(const Description& description, Size frame, const Configuration& configuration) {
  Bytes bytes = 0;
  for (const Buffer& buffer : description.buffers) {
    const bool both =
        buffer.holds == Holds::scratch || (buffer.isWritten() && buffer.start == Start::frame);
    bytes += extentOf(buffer, namesFor(frame, configuration)).bytes() * (both ? 2 : 1);
  }
  return bytes;
}

/// The same numbers in every run.
std::mt19937_64 seededRandom() {
  return {};  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
}

/// Each value times a number from 0 to 1, so that nothing is flat and outliers stay where they are.
Frame scaledAtRandom(const Frame& frame) {
  const PixelType pixel = frame.shape().pixel;
  return {frame.shape(), [&](std::span<std::byte> bytes) {
            auto random = seededRandom();
            for (std::size_t i = 0; i < bytes.size() / bytesPerChannel(pixel); ++i) {
              const double share = static_cast<double>(random()) * 0x1p-64;
              writeChannel(pixel, bytes, i, readChannel(pixel, frame.bytes(), i) * share);
            }
          }};
}

}  // namespace

Subject::Subject(const Assignment& assignment)
    : material_{assignment.plan.kernel.value(), assignment.data},
      lost_(assignment.lostVariants),
      workload_{"kernel", std::bind_front(&Subject::expectedResults, this)} {
  workload_.pattern = std::bind_front(&Subject::shuffled, this);
  workload_.shownOnce = true;
  const auto& cases = assignment.plan.cases;
  const auto first =
      std::ranges::find_if(cases, [](auto& each) { return each.configuration.has_value(); });
  if (first == cases.end() || first->benchmark.path != Path::onDevice) return;
  workload_.bytes = [this, configuration = first->configuration.value()](const Settings& settings) {
    return bytesMovedBy(description(), settings.shape.size, configuration);
  };
}

Launcher Subject::launcher(const Setup& setup, Guards guards) {
  return {setup.device,           material_,
          description().launches, setup.turn.own->configuration.value(),
          setup.shape().size,     guards};
}

bool Subject::needsBaseline() const {
  return std::ranges::any_of(description().buffersThatHold(Holds::result),
                             [](const Buffer* each) { return each->expect == Expect::nothing; });
}

std::vector<Frame> Subject::resultsOfOtherKernel(const Setup& setup, const Frame& frame) {
  const bool byReference = !description().reference.empty();
  if (byReference && wasLost(referenceKernel))
    throw InputError("the reference kernel crashed or hung; mend that first");
  setup.turn.alive(byReference ? referenceKernel : "");
  Configuration configuration = baselineOf(setup);
  if (byReference) configuration = {{}, withoutRewrite(configuration).defines};
  Launcher other(setup.device, material_,
                 byReference ? description().reference : description().launches, configuration,
                 frame.size(), Guards::on);
  other.load(frame);
  other.runOnce();
  std::vector<Frame> results;
  for (const GuardedBuffer* result : other.results())
    results.emplace_back(result->extent().shape(), [&](auto bytes) { result->read(bytes); });
  setup.turn.alive({});
  return results;
}

void Subject::expect(const Setup& setup, const Frame& frame) {
  turn_.emplace(setup);
  const auto known = expected_.find(frame.bytes().data());
  const bool byBaseline = needsBaseline() && description().reference.empty();
  if (known != expected_.end() && (!byBaseline || known->second.baseline == baselineOf(setup)))
    return;
  const auto declared = description().buffersThatHold(Holds::result);
  auto results =
      needsBaseline() ? resultsOfOtherKernel(setup, frame) : std::vector<Frame>(declared.size());
  for (std::size_t i = 0; i < declared.size(); ++i) {
    if (declared[i]->expect == Expect::frame) results[i] = frame;
    if (declared[i]->expect == Expect::transpose) results[i] = transposed(frame);
    if (declared[i]->expect == Expect::data)
      results[i] = material_.data.at(declared[i]->expectedName());
  }
  expected_.insert_or_assign(frame.bytes().data(), Expected{frame, baselineOf(setup), results});
}

Frame Subject::shuffled(const Frame& frame) {
  if (description().expectsData() || description().frameBuffer() == nullptr) return {};
  if (shuffled_.shape() == frame.shape()) return shuffled_;
  return shuffled_ = Frame(frame.shape(), [&](std::span<std::byte> bytes) {
           const std::size_t step = bytesPerPixel(frame.shape().pixel);
           auto random = seededRandom();
           for (std::size_t at = 0; at < bytes.size(); at += step) {
             const auto earlier = bytes.subspan(random() % (at / step + 1) * step, step);
             std::ranges::copy(earlier, &bytes[at]);
             std::ranges::copy(frame.bytes().subspan(at, step), earlier.begin());
           }
         });
}

std::vector<ExpectedResult> Subject::expectedResults(const Settings& settings) {
  std::vector<ExpectedResult> results;
  for (const Buffer* buffer : description().buffersThatHold(Holds::result)) {
    const Extent extent = extentOf(*buffer, namesFor(settings.shape.size));
    results.push_back(
        {extent.shape(),
         [this, index = results.size()](const Frame& result, Inputs inputs, Tolerance,
                                        ThreadPool&) { return check(index, result, inputs[0]); },
         buffer->expect == Expect::transpose, true,
         [extent](const Frame& result) { return pictureOf(result.bytes(), extent); }});
  }
  return results;
}

std::span<const Number> Subject::roundingFor(std::size_t index, const Frame& frame) {
  Expected& known = expected_.at(frame.bytes().data());
  const auto declared = description().buffersThatHold(Holds::result);
  if (known.rounding.empty()) {
    const std::vector moved = resultsOfOtherKernel(turn_.value(), scaledAtRandom(frame));
    for (std::size_t i = 0; i < declared.size(); ++i) {
      known.rounding.push_back(roundingOf(moved[i].bytes(), known.results[i].bytes(),
                                          extentOf(*declared[i], namesFor(frame.size()))));
    }
  }
  return known.rounding.at(index);
}

Check Subject::check(std::size_t index, const Frame& result, const Frame& frame) {
  const Buffer& buffer = *description().buffersThatHold(Holds::result).at(index);
  const Extent extent = extentOf(buffer, namesFor(frame.size()));
  const ByteSpan expected = expected_.at(frame.bytes().data()).results.at(index).bytes();
  if (expected.size() != extent.bytes())
    throw InputError(fmt::format("'{}' and its expected result differ in size", buffer.name));
  const std::optional tolerance = description().tolerance;
  Differences differences = differencesOf(result.bytes(), expected, extent, tolerance);
  const bool calculated = buffer.expect != Expect::frame && buffer.expect != Expect::transpose;
  const bool rounds = std::ranges::any_of(
      extent.structure.fields, [](const StructField& each) { return isFloat(each.scalar); });
  if (differences.beyond.count() > 0 && calculated && rounds &&
      description().frameBuffer() != nullptr) {
    differences =
        differencesOf(result.bytes(), expected, extent, tolerance, roundingFor(index, frame));
  }
  const auto& [beyond, largest] = differences;
  if (beyond.count() == 0)
    return {std::nullopt, largest > 0 ? std::optional(largest) : std::nullopt};
  const auto valueIn = [&, at = beyond.first()](ByteSpan bytes) {
    return describeElement(bytes, extent.structure, at);
  };
  // The result of a shuffled frame is noise to the eye, and that frame is never shown.
  const bool shown = frame.bytes().data() != shuffled_.bytes().data();
  return {Mismatch{fmt::format("'{}' differs from {} in {}, which is {} and not {}", buffer.name,
                               truthOf(buffer, description()), beyond.text(),
                               valueIn(result.bytes()), valueIn(expected)),
                   beyond.picture(), shown ? pictureOf(result.bytes(), extent) : Frame(),
                   followsBaseline(buffer, description())}};
}

bool Subject::wasLost(const std::string& attempt) const {
  return std::ranges::count(lost_, attempt) > 0;
}

const Frame& Subject::sampleOf(const Frame& frame, Size size) {
  const auto fill = [&](std::span<std::byte> bytes) {
    const std::size_t step = bytesPerPixel(frame.shape().pixel);
    auto random = seededRandom();
    for (std::size_t at = 0; at < bytes.size(); at += step)
      std::memcpy(&bytes[at], &frame.bytes()[random() % frame.size().pixels() * step], step);
  };
  const Shape shape{size, frame.shape().pixel};
  return samples_.try_emplace(clferry::describe(shape), shape, fill).first->second;
}

void Subject::checkGuardsAt(Size size, const Setup& whole, const Frame& frame) {
  const Frame& small = sampleOf(frame, size);
  Launcher own = launcher(whole.withShape(small.shape()), Guards::wide);
  own.load(small);
  own.runOnce();
  checkGuards(own);
}

void Subject::checkResults(const Launcher& launcher, const Setup& setup, const Frame& frame) {
  expect(setup, frame);
  for (std::size_t index = 0; const GuardedBuffer* buffer : launcher.results()) {
    const Frame result(buffer->extent().shape(), [&](auto bytes) { buffer->read(bytes); });
    if (const auto wrong = check(index++, result, frame).mismatch)
      throw WrongData(wrong->text, *wrong);
  }
}

void Subject::checkAt(Size size, const Setup& whole, const Frame& frame) {
  const Frame& small = sampleOf(frame, size);
  const Setup setup = whole.withShape(small.shape());
  Launcher own = launcher(setup, Guards::wide);
  own.load(small);
  inspect(own, description(), small, [] {});
  if (description().expectsData()) return;
  // A driver may compile another kernel anew for each size, so that runs once for each set of
  // defines. Local sizes are compared with each other at the full size.
  const Configuration& configuration = setup.turn.own->configuration.value();
  const std::pair key(definesOf(configuration), size.width > size.height);
  const bool isBaseline =
      description().reference.empty() && configuration.defines == baselineOf(setup).defines;
  if (needsBaseline() && (isBaseline || agreed_.contains(key))) return;
  checkResults(own, setup, small);
  agreed_.insert(key);
}

}  // namespace clferry::user
