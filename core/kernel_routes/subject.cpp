#include "core/kernel_routes/subject.hpp"

#include <random>

#include <fmt/format.h>

#include "core/base/frames/axes.hpp"
#include "core/description/truth.hpp"
#include "core/kernel_routes/comparison.hpp"

namespace clferry::user {
namespace {

constexpr const char* referenceKernel = "the reference kernel";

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

}  // namespace

Subject::Subject(const Assignment& assignment)
    : material_{assignment.plan.kernel.value(), assignment.data},
      referenceLost_(std::ranges::count(assignment.lostVariants, referenceKernel) > 0),
      workload_{"kernel", std::bind_front(&Subject::expectedResults, this)} {
  workload_.pattern = std::bind_front(&Subject::shuffled, this);
  const auto& cases = assignment.plan.cases;
  const auto first =
      std::ranges::find_if(cases, [](auto& each) { return each.configuration.has_value(); });
  if (first == cases.end() || first->benchmark.path != Path::onDevice) return;
  workload_.bytes = [this, configuration = first->configuration.value()](const Settings& settings) {
    return bytesMovedBy(description(), settings.shape.size, configuration);
  };
}

Launcher Subject::launcher(const Setup& setup, Guards guards) {
  return {setup.device,       material_, description().launches, *setup.turn.configuration,
          setup.shape().size, guards};
}

bool Subject::needsBaseline() const {
  return std::ranges::any_of(description().buffersThatHold(Holds::result),
                             [](const Buffer* each) { return each->expect == Expect::nothing; });
}

std::vector<Frame> Subject::resultsOfOtherKernel(const Setup& setup, const Frame& frame) {
  const bool byReference = !description().reference.empty();
  if (byReference && referenceLost_)
    throw InputError("the reference kernel crashed or hung; mend that first");
  setup.turn.alive(byReference ? referenceKernel : "");
  Configuration configuration = *setup.turn.baseline;
  if (byReference) configuration.local.clear();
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
  const auto known = expected_.find(frame.bytes().data());
  const bool followsBaseline = needsBaseline() && description().reference.empty();
  if (known != expected_.end() &&
      (!followsBaseline || known->second.baseline == *setup.turn.baseline))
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
  expected_.insert_or_assign(frame.bytes().data(), Expected{frame, *setup.turn.baseline, results});
}

Frame Subject::shuffled(const Frame& frame) {
  if (description().expectsData() || description().frameBuffer() == nullptr) return {};
  if (!shuffled_.empty()) return shuffled_;
  return shuffled_ = Frame(frame.shape(), [&](std::span<std::byte> bytes) {
           const std::size_t step = bytesPerPixel(frame.shape().pixel);
           std::mt19937_64
               random;  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
           for (std::size_t at = 0; at < bytes.size(); at += step) {
             const auto earlier = bytes.subspan(random() % (at / step + 1) * step, step);
             std::ranges::copy(earlier, &bytes[at]);
             std::ranges::copy(frame.bytes().subspan(at, step), earlier.begin());
           }
         });
}

std::vector<ExpectedResult> Subject::expectedResults(const Settings& settings) const {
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

Check Subject::check(std::size_t index, const Frame& result, const Frame& frame) const {
  const Buffer& buffer = *description().buffersThatHold(Holds::result).at(index);
  const Extent extent = extentOf(buffer, namesFor(frame.size()));
  const ByteSpan expected = expected_.at(frame.bytes().data()).results.at(index).bytes();
  if (expected.size() != extent.bytes())
    throw InputError(fmt::format("'{}' and its expected result differ in size", buffer.name));
  const auto [beyond, largest] = differencesOf(result.bytes(), expected, extent,
                                               description().toleranceFor(extent.type.scalar));
  if (beyond.count() == 0)
    return {std::nullopt, largest > 0 ? std::optional(largest) : std::nullopt};
  const auto valueIn = [&, at = beyond.firstScalar()](ByteSpan bytes) {
    return describeElement(bytes, extent.type, at);
  };
  return {Mismatch{fmt::format("'{}' differs from {} in {}, which is {} and not {}", buffer.name,
                               truthOf(buffer, description()), beyond.text(),
                               valueIn(result.bytes()), valueIn(expected)),
                   beyond.picture(), pictureOf(result.bytes(), extent)}};
}

}  // namespace clferry::user
