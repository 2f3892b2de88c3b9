#include "core/engine/runner.hpp"

#include <fmt/format.h>

#include "core/base/frames/levels.hpp"
#include "core/base/system/cores.hpp"
#include "core/engine/control.hpp"
#include "core/engine/log.hpp"
#include "core/engine/round.hpp"
#include "core/engine/tuning/tuner.hpp"

namespace clferry {
namespace {

Frame copyOf(const Frame& frame) {
  return {frame.shape(), [&](auto bytes) { std::ranges::copy(frame.bytes(), bytes.begin()); }};
}

/// Whether it is how drivers report a kernel that faulted on the device. The first is NVIDIA's own.
bool isDeviceFault(const std::exception& error) {
  constexpr std::array faults{-9999, CL_OUT_OF_RESOURCES, CL_INVALID_COMMAND_QUEUE,
                              CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST};
  const auto* own = dynamic_cast<const cl::Error*>(&error);
  return own != nullptr && std::ranges::count(faults, own->err()) > 0;
}

/// Gives the cases their turns, and turns what a round throws into an outcome.
class RunLoop {
 public:
  RunLoop(Benchmarks benchmarks, Assignment assignment, std::stop_token stop, EventSink sink)
      : benchmarks_(std::move(benchmarks)),
        job_(std::move(assignment)),
        stop_(std::move(stop)),
        send_(std::move(sink)) {
    job_.histories.resize(job_.plan.cases.size());
    tuner_.guardWith(
        {[this](const std::string& variant) { send_(Heartbeat{variant}); }, job_.lostVariants});
  }

  void run() {
    if (job_.pictures) sendPictures();
    for (std::size_t i = 0; i < job_.histories.size(); ++i) finishIfDone(i);
    bool stopped = false;
    while (const auto order = nextRound(job_.plan.conditions.iterations, job_.histories)) {
      if (stop_.stop_requested()) {
        const std::size_t untilRound = job_.histories[order->caseIndex].untilRound;
        stopped = stopped || untilRound == 0;
        finish(endByStop(order->caseIndex, untilRound, stoppedByUser));
      } else if (isOutpaced(job_.histories[order->caseIndex], job_.histories)) {
        finish({order->caseIndex, Outcome::ok, {}, StopRule::outpaced});
      } else {
        takeTurn(*order);
      }
    }
    send_(RunFinished{stopped});
  }

 private:
  void takeTurn(const RoundOrder& order) {
    const std::size_t index = order.caseIndex;
    const Case& spec = job_.plan.cases[index];
    turn_ = index;
    bool turned = false;
    bool mayFault = false;
    try {
      const Benchmark& benchmark = benchmarkOf(spec);
      mayFault = benchmark.mayFault;
      if (auto reason = whyUnsupported(job_.plan.device, benchmark, spec.settings))
        throw Unsupported(*reason);
      send_(RoundStarted{index});
      const ExpectedResult expected = benchmark.workload->results(spec.settings).at(0);
      turned = expected.turned;
      const Frame& frame = frameOf(spec.settings.shape);
      const auto began = AwakeClock::now();
      const Case* baseline = firstToPass(*benchmark.workload);
      auto route = setUpTuned(benchmark, spec.settings,
                              {&spec, baseline != nullptr ? baseline : &spec, order.first,
                               [this](const std::string& trying) { send_(Heartbeat{trying}); }});
      // The first set-up builds kernels, which says nothing of how long later rounds will take.
      const Nanos setUpTime = order.first ? Nanos{} : AwakeClock::now() - began;
      const auto show = [&](const Frame& result) {
        if (!order.first || !expected.calculated || frame.shape() != job_.plan.pictured) return;
        if (benchmark.workload->shownOnce && baseline != nullptr) return;
        sendPicture(PictureKind::result, expected.picture ? expected.picture(result) : result,
                    turned);
      };
      const EventSink send = [&](Event event) {
        if (auto* end = std::get_if<RoundFinished>(&event)) {
          end->control = control_.measure(frame);
          route.reset();  // A driver that dies in this must fail this case, and not the next.
        }
        if (auto* cold = std::get_if<ColdSample>(&event))
          cold->kernels = devices_.at(spec.settings[setting::context]).takeSourcesUsed();
        send_(std::move(event));
      };
      job_.histories[index].rounds.push_back(
          Round({benchmark, spec.settings, *route, frame, threads_, verifier_, send, stop_, show},
                order)
              .measure(setUpTime));
      finishIfDone(index);
    } catch (const Stopped&) {
      engineLog().debug("{} was stopped", spec.id());
    } catch (const Unsupported& lack) {
      finish({index, Outcome::unsupported, lack.what()});
    } catch (const WrongData& wrong) {
      sendPicture(PictureKind::result, wrong.mismatch.result, turned);
      sendPicture(PictureKind::difference, wrong.mismatch.difference, turned);
      finish({index, Outcome::wrongData, wrong.what(), {}, wrong.mismatch.againstBaseline});
    } catch (const InputError& error) {
      finish({index, Outcome::error, error.what()});
    } catch (const std::exception& error) {
      devices_.clear();  // Some errors leave a context unusable, which would fail every later case.
      finish({index, mayFault && isDeviceFault(error) ? Outcome::crashed : Outcome::error,
              describe(error)});
    }
  }

  /// The first case of this workload that has passed a round, if any has.
  [[nodiscard]] const Case* firstToPass(const Workload& workload) const {
    for (std::size_t i = 0; const Case& spec : job_.plan.cases) {
      const History& history = job_.histories[i++];
      if (!history.rounds.empty() && !history.failed && benchmarkOf(spec).workload == &workload)
        return &spec;
    }
    return nullptr;
  }

  [[nodiscard]] Picture pictureOf(PictureKind kind, const Frame& frame,
                                  std::optional<std::size_t> caseIndex = {},
                                  bool turned = false) const {
    if (!job_.plan.conditions.previews)
      return {kind, caseIndex, frame.shape(), {}, {}, {}, frame, turned};
    return {kind, caseIndex, frame.shape(), checksum(frame), {}, previewOf(frame), frame, turned};
  }

  /// The frame, and its transpose as the device makes it.
  void sendPictures() {
    try {
      const Frame& frame = frameOf(job_.plan.pictured);
      send_(pictureOf(PictureKind::frame, frame));
      const auto pictured = std::ranges::find_if(benchmarks_, &Benchmark::pictured);
      if (pictured == benchmarks_.end()) return;
      if (auto picture = transposeOf(frame, *pictured)) send_(std::move(*picture));
    } catch (const std::exception& error) {
      devices_.clear();
      send_(Notice{"the device could not transpose the frame: " + describe(error)});
    }
  }

  /// None of a volume that the device cannot hold whole.
  std::optional<Picture> transposeOf(const Frame& frame, const Benchmark& benchmark) {
    const Expectation expected{*benchmark.workload, Tolerance::exact,
                               Settings{frame.shape()}.set(setting::axes, job_.plan.picturedAxes)};
    if (frame.size().isVolume() && whyUnsupported(job_.plan.device, benchmark, expected.settings))
      return std::nullopt;
    // One frame cannot repay the building of a tuned kernel. A volume takes the first that is
    // right.
    Tuner hasty(
        TuningCache(job_.tuningFolder), threads_,
        [this](std::size_t, std::size_t) { send_(Heartbeat{}); }, Nanos{});
    const auto route =
        setUp(benchmark, expected.settings, frame.size().isVolume() ? &hasty : nullptr);
    route->load(frame);
    Picture picture;
    const auto show = [&](const Delivery& delivery) {
      const Frame result = verifier_.fetch(delivery, expected.result().shape);
      picture = pictureOf(PictureKind::transpose, copyOf(result));
      const auto mismatch = verifier_.check(result, frame, expected).mismatch;
      if (mismatch) picture.fault = mismatch->text;
    };
    Step::time([&](Step& step) { route->step(step); }, {show});
    return picture;
  }

  /// Those of cases come whole until they would take much room, and from then on as previews.
  void sendPicture(PictureKind kind, const Frame& frame, bool turned) {
    constexpr Bytes room = Bytes{256} << 20;
    if (frame.empty()) return;
    Picture picture = pictureOf(kind, frame, turn_, turned);
    Bytes& sent = pictureBytes_[kind];
    picture.pixels = sent < room ? copyOf(frame) : Frame();
    sent += frame.shape().bytes();
    send_(std::move(picture));
  }

  void tellTuning(std::size_t number, std::size_t count) {
    if (stop_.stop_requested()) throw Stopped();
    send_(VariantTried{turn_, number, count});
  }

  void finishIfDone(std::size_t index) {
    const History& history = job_.histories[index];
    const auto rule = stopRuleOf(job_.plan.conditions.iterations, history);
    if (rule && !history.finished) finish({index, Outcome::ok, {}, rule});
  }

  void finish(CaseFinished end) {
    job_.histories[end.caseIndex].finished = true;
    job_.histories[end.caseIndex].failed = end.outcome != Outcome::ok;
    send_(std::move(end));
  }

  [[nodiscard]] const Benchmark& benchmarkOf(const Case& spec) const {
    const auto found = std::ranges::find_if(
        benchmarks_, [&](const Benchmark& each) { return each.info.key == spec.benchmark.key; });
    if (found == benchmarks_.end()) throw std::invalid_argument("this worker lacks the benchmark");
    return *found;
  }

  std::unique_ptr<Route> setUp(const Benchmark& benchmark, const Settings& settings, Tuner* tuner,
                               const CaseTurn& turn = {}) {
    Device& device =
        devices_
            .try_emplace(settings[setting::context], job_.plan.device, settings[setting::context])
            .first->second;
    device.takeSourcesUsed();
    return benchmark.setUp(
        {device, threads_, benchmark.info.memory, settings, *benchmark.workload, tuner, turn});
  }

  /// A variant that fails can leave the context unusable. The rest then get a new one.
  std::unique_ptr<Route> setUpTuned(const Benchmark& benchmark, const Settings& settings,
                                    const CaseTurn& turn) {
    for (;;) {
      const std::size_t failures = tuner_.failures();
      try {
        return setUp(benchmark, settings, &tuner_, turn);
      } catch (const cl::Error&) {
        if (tuner_.failures() == failures) throw;
        devices_.clear();
      }
    }
  }

  /// Only one frame is kept, however many sizes the plan has.
  const Frame& frameOf(Shape shape) {
    if (!job_.image.empty()) return job_.image;
    if (phantom_.shape() != shape) {
      phantom_ = {};
      phantom_ = makePhantom(shape, job_.plan.conditions.phantom);
    }
    return phantom_;
  }

  Benchmarks benchmarks_;
  Assignment job_;
  std::stop_token stop_;
  EventSink send_;
  ThreadPool threads_{usableCores()};
  Verifier verifier_{threads_};
  ControlCopy control_{threads_};
  std::map<ContextScope, Device> devices_;
  Tuner tuner_{TuningCache(job_.tuningFolder), threads_,
               std::bind_front(&RunLoop::tellTuning, this)};
  Frame phantom_;
  std::size_t turn_ = 0;
  std::map<PictureKind, Bytes> pictureBytes_;
};

}  // namespace

Runner::Runner(Benchmarks benchmarks, Assignment assignment, std::stop_token stop, EventSink sink)
    : thread_([turns = std::make_unique<RunLoop>(std::move(benchmarks), std::move(assignment),
                                                 std::move(stop), std::move(sink))] {
        turns->run();
      }) {}

void Runner::wait() {
  if (thread_.joinable()) thread_.join();
}

}  // namespace clferry
