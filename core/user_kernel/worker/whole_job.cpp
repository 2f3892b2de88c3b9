// Up, through the user's kernel and down, from the program's own memory to its own memory.

#include "core/user_kernel/worker/whole_job.hpp"

#include "core/benchmarks/parts/pipeline.hpp"
#include "core/benchmarks/parts/transfers.hpp"

namespace clferry::user {
namespace {

/// The set-up of the transfer that carries this buffer. Only the frame has padded rows.
Setup transferFor(const Buffer& buffer, const Setup& whole, bool isResult) {
  Setup setup =
      isResult ? whole.withShape(extentOf(buffer, namesFor(whole.shape().size)).shape()) : whole;
  setup.memory = buffer.image ? Memory::image : Memory::buffer;
  setup.format = buffer.image;
  setup.inJob = true;
  if (isResult)
    std::erase_if(setup.settings.values, [](auto& each) {
      return each.first != setting::object && each.first != setting::frames;
    });
  return setup;
}

/// The kernel between the two transfers.
struct KernelJob {
  KernelJob(const Setup& whole, Subject& own)
      : setup(whole),
        subject(&own),
        up(transferFor(*own.description().frameBuffer(), whole, false)),
        down(transferFor(*own.description().buffersThatHold(Holds::result).at(0), whole, true)),
        launcher(std::make_shared<Launcher>(own.launcher(whole, Guards::off))) {}

  void load(const Frame& frame) const {
    subject->expect(setup, frame);
    launcher->load(frame);
  }

  [[nodiscard]] DeviceWork work() const {
    return [own = launcher](auto& in, auto& out, auto& queue, auto& after) {
      own->useEnds(in.object(), out.object());
      own->restore(queue, after);
      return own->launch(queue, after);
    };
  }

  Setup setup;
  Subject* subject;
  Setup up;
  Setup down;
  std::shared_ptr<Launcher> launcher;
};

class MapAndCopy final : public Downloader {
 public:
  using Downloader::Downloader;

  void receive(Step& step, const DeviceFrame& device, Rows host) override {
    step.withoutEventTime();
    const Mapping mapping = device.map(CL_MAP_READ);
    copyOnHost(mapping.rows, host);
    device.unmap(mapping).wait();
    step.deliver({host});
  }
};

template <class Up, class Down>
class OneAtATime final : public RoundTrip<Up, Down> {
 public:
  explicit OneAtATime(const KernelJob& job)
      : RoundTrip<Up, Down>(job.up, job.down, job.work()), job_(job) {}

  void load(const Frame& frame) override {
    job_.load(frame);
    RoundTrip<Up, Down>::load(frame);
  }

 private:
  KernelJob job_;
};

/// Three frames are on their way at once, and each stage has a queue. The clock runs from one
/// frame's arrival to a later one's, so neither filling the pipeline nor draining it counts.
class Overlapped final : public Route {
 public:
  Overlapped(const KernelJob& job, Storage storage)
      : job_(job),
        frames_(job.up, storage, Direction::up, framesInFlight),
        results_(job.down, storage, Direction::down, framesInFlight),
        pipeline_(job.up, job.down, framesInFlight, job.work()) {}

  // Every third is another frame, so that a result in the wrong place shows.
  void load(const Frame& frame) override {
    job_.load(frame);
    const Frame other = job_.subject->shuffled(frame);
    if (!other.empty()) job_.subject->expect(job_.setup, other);
    frames_.load({frame, other.empty() ? frame : other, frame});
  }

  void step(Step& step) override {
    step.withoutEventTime();
    const auto began = std::chrono::steady_clock::now();
    std::array<std::pair<Rows, Frame>, framesInFlight> last;
    std::size_t submitted = 0;
    const auto submit = [&] {
      if (submitted > 0 && submitted <= timed_) step.frameSubmitted();
      const auto [host, holds] = frames_.next();
      const Rows result = results_.nextResult(step).rows();
      last.at(submitted++ % framesInFlight) = {result, holds};
      pipeline_.submit(host.rows(), result);
    };
    step.offTheClock([&] {
      pipeline_.begin(nullptr);
      while (submitted < framesInFlight) submit();
      pipeline_.awaitOldest();
    });
    for (std::size_t i = 0; i < timed_; ++i) {
      submit();
      pipeline_.awaitOldest();
      step.frameArrived();
    }
    step.offTheClock([&] {
      while (!pipeline_.empty()) pipeline_.awaitOldest();
      timed_ = framesTimedInJob((std::chrono::steady_clock::now() - began) / submitted);
    });
    for (const auto& [result, source] : last) step.deliver({result, source});
  }

 private:
  KernelJob job_;
  FrameRing frames_;
  FrameRing results_;
  Pipeline pipeline_;
  std::size_t timed_ = framesInFlight;
};

}  // namespace

std::unique_ptr<Route> wholeJob(const BenchmarkInfo& info, const Setup& setup, Subject& subject) {
  using namespace transfers;
  const KernelJob job(setup, subject);
  const Technique way = info.technique.value();
  if (info.path == Path::stream) {
    return std::make_unique<Overlapped>(
        job, way == Technique::pinned ? Storage::pinned : Storage::ordinary);
  }
  switch (way) {
    case Technique::useHostPtr:
      return std::make_unique<OneAtATime<UseHostPtr, MapAndRead<CL_MEM_USE_HOST_PTR>>>(job);
    case Technique::map:
      return std::make_unique<
          OneAtATime<MapAndFill<0, CL_MAP_WRITE_INVALIDATE_REGION>, MapAndCopy>>(job);
    case Technique::pinned:
      return std::make_unique<OneAtATime<Write<Storage::pinned>, Read<Storage::pinned>>>(job);
    case Technique::staged: return std::make_unique<OneAtATime<StagedUp, StagedDown>>(job);
    default:
      return std::make_unique<OneAtATime<Write<Storage::ordinary>, Read<Storage::ordinary>>>(job);
  }
}

}  // namespace clferry::user
