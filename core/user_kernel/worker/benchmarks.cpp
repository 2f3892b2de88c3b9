// The user's kernel alone, from inputs that are on the device to results that stay there.

#include "core/user_kernel/worker/benchmarks.hpp"

#include "core/base/system/muted_errors.hpp"
#include "core/engine/round.hpp"
#include "core/user_kernel/description/truth.hpp"
#include "core/user_kernel/worker/checks/inspection.hpp"
#include "core/user_kernel/worker/checks/unequal_sides.hpp"
#include "core/user_kernel/worker/whole_job.hpp"

namespace clferry::user {
namespace {

bool knowsTruth(const Description& description) {
  return std::ranges::none_of(description.buffersThatHold(Holds::result), [&](const Buffer* each) {
    return followsBaseline(*each, description);
  });
}

class KernelAlone final : public Route {
 public:
  KernelAlone(const Setup& setup, Subject& subject)
      : setup_(setup), subject_(&subject), launcher_(subject.launcher(setup, Guards::on)) {
    if (setup.turn.first) unequalSides_.emplace(setup, subject, launcher_.geometries());
    for (const GuardedBuffer* result : launcher_.results()) {
      const auto read = [this, result](Rows rows) {
        checkGuards(launcher_);
        result->read(rows.bytes());
      };
      const auto write = [result](ConstRows rows) { result->write(rows.bytes()); };
      results_.push_back(
          {.place = Elsewhere{result->extent().shape(), read, write}, .result = results_.size()});
    }
  }

  void load(const Frame& frame) override {
    launcher_.load(frame);
    // A case's first round loads the frame, then any test pattern, and then the frame again.
    if (unequalSides_ && inspected_ == nullptr) {
      unequalSides_->checkGuards(frame);
      checkFirst(frame);
      inspected_ = frame.bytes().data();
    } else if (unequalSides_ && inspected_ == frame.bytes().data()) {
      unequalSides_->checkAll(frame);
      unequalSides_.reset();
    }
    subject_->expect(setup_, frame);
  }

  void step(Step& step) override {
    const cl::CommandQueue& queue = setup_.device.queue();
    if (launcher_.changesInPlace()) {
      step.offTheClock([&] {
        launcher_.restore(queue);
        queue.finish();
      });
    }
    for (const cl::Event& event : launcher_.launch(queue)) step.await(event);
    for (const Delivery& result : results_) step.deliver(result);
  }

  [[nodiscard]] Variant variant() const override {
    Variant variant = launcher_.variant();
    if (unequalSides_) variant.parameters.merge(unequalSides_->parameters());
    return variant;
  }

 private:
  /// Before the test pattern, so that a fault is shown on the frame that the user knows.
  void checkFirst(const Frame& frame) {
    try {
      inspect(launcher_, subject_->description(), frame, [this] { setup_.turn.alive({}); });
    } catch (const WrongData& fault) {
      if (fault.mismatch.result.empty() || !knowsTruth(subject_->description())) throw;
      // The inspection knows the likely cause, and the comparison all the pixels that are wrong.
      try {
        subject_->checkResults(launcher_, setup_, frame);
      } catch (const WrongData& wrong) {
        throw WrongData(fault.what(), wrong.mismatch);
      }
      throw;
    }
    subject_->checkResults(launcher_, setup_, frame);
  }

  /// The C library has its own words for a heap that a kernel has damaged, and they help nobody.
  MutedErrors muted_;
  Setup setup_;
  Subject* subject_;
  Launcher launcher_;
  std::vector<Delivery> results_;
  std::optional<UnequalSides> unequalSides_;  ///< Until the first round's checks are done.
  const std::byte* inspected_ = nullptr;
};

}  // namespace

Benchmarks withKernel(Benchmarks list, Assignment& assignment) {
  if (!assignment.plan.kernel) return list;
  // The kernel has its own result to show, and may take no frame.
  for (Benchmark& each : list) each.pictured = false;
  if (assignment.plan.kernel->frameBuffer() == nullptr) assignment.pictures = false;
  const auto subject = std::make_shared<Subject>(assignment);
  for (const Case& spec : assignment.plan.cases) {
    if (!spec.configuration) continue;
    const BenchmarkInfo& info = spec.benchmark;
    std::erase_if(list, [&](const Benchmark& each) { return each.info.key == info.key; });
    const auto setUp = [subject, info](const Setup& setup) -> std::unique_ptr<Route> {
      if (info.path == Path::onDevice) return std::make_unique<KernelAlone>(setup, *subject);
      return wholeJob(info, setup, *subject);
    };
    list.push_back(
        {.info = info, .setUp = setUp, .workload = &subject->workload(), .mayFault = true});
  }
  return list;
}

CaseFinished launchOnce(const Assignment& assignment, const DeviceInfo& simulator) {
  const Plan& plan = assignment.plan;
  try {
    const Device device(simulator);
    Material material{plan.kernel.value(), assignment.data};
    Launcher launcher(device, material, material.description.launches,
                      plan.cases.at(0).configuration.value(), plan.pictured.size, Guards::off);
    launcher.load(assignment.image.empty() ? makePhantom(plan.pictured) : assignment.image);
    launcher.runOnce();
    return {0, Outcome::ok, launcher.variant().text};
  } catch (const std::exception& error) {
    return {0, Outcome::error, clferry::describe(error)};
  }
}

}  // namespace clferry::user
