// Up, through the user's kernel and down, from the program's own memory to its own memory.

#include "core/kernel_routes/whole_job.hpp"

#include <deque>

#include "core/benchmarks/parts/legs.hpp"

namespace clferry::user {
namespace {

/// The set-up of the leg that carries this buffer. Only the frame has padded rows.
Setup legFor(const Buffer& buffer, const Setup& whole, bool isResult) {
  Setup setup =
      isResult ? whole.withShape(extentOf(buffer, namesFor(whole.shape().size)).shape()) : whole;
  setup.memory = buffer.image ? Memory::image : Memory::buffer;
  if (buffer.image) setup.format = cl::ImageFormat(buffer.image->order, buffer.image->type);
  if (isResult)
    std::erase_if(setup.settings.values, [](auto& each) {
      return each.first != setting::object && each.first != setting::frames;
    });
  return setup;
}

class JobRoute : public Route {
 public:
  JobRoute(const Setup& setup, Subject& subject)
      : setup_(setup),
        subject_(&subject),
        upSetup_(legFor(*subject.description().frameBuffer(), setup, false)),
        downSetup_(
            legFor(*subject.description().buffersThatHold(Holds::result).at(0), setup, true)),
        launcher_(subject.launcher(setup, Guards::off)) {}

  void load(const Frame& frame) override {
    subject_->expect(setup_, frame);
    launcher_.load(frame);
  }

 protected:
  /// Gives the kernels' events.
  std::vector<cl::Event> work(const DeviceFrame& in, const DeviceFrame& out,
                              const cl::CommandQueue& queue, const std::vector<cl::Event>& after) {
    launcher_.useEnds(in.object(), out.object());
    launcher_.restore(queue, after);
    return launcher_.launch(queue, after);
  }

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] Subject& subject() const { return *subject_; }
  [[nodiscard]] const Setup& upSetup() const { return upSetup_; }
  [[nodiscard]] const Setup& downSetup() const { return downSetup_; }

 private:
  Setup setup_;
  Subject* subject_;
  Setup upSetup_;
  Setup downSetup_;
  Launcher launcher_;
};

class MapAndCopy final : public LegDown {
 public:
  using LegDown::LegDown;

  void receive(Step& step, const DeviceFrame& device, Rows host) override {
    step.withoutEventTime();
    const Mapping mapping = device.map(CL_MAP_READ);
    copyOnHost(mapping.rows, host);
    device.unmap(mapping).wait();
    step.deliver({host});
  }
};

template <class Up, class Down>
class OneAtATime final : public JobRoute {
 public:
  using JobRoute::JobRoute;

  void load(const Frame& frame) override {
    JobRoute::load(frame);
    up_.load(frame);
  }

  void step(Step& step) override {
    const Ends in = up_.upload(step);
    const Ends out = down_.ends(step);
    step.phase(Phase::work);
    for (const cl::Event& event : work(in.device, out.device, setup().device.queue(), {}))
      step.await(event);
    down_.download(step, out, Phase::download);
    down_.done(step);
  }

  [[nodiscard]] Variant variant() const override { return bothWays(up_, down_); }

 private:
  Up up_{upSetup()};
  Down down_{downSetup()};
};

/// Three frames are on their way at once, and each stage has a queue. The clock runs from one
/// frame's arrival to a later one's, so neither filling the pipeline nor draining it counts.
class Overlapped final : public JobRoute {
 public:
  Overlapped(const Setup& setup, Subject& subject, Storage storage)
      : JobRoute(setup, subject),
        frames_(upSetup(), storage, Direction::up, depth),
        results_(downSetup(), storage, Direction::down, depth) {
    const auto objectFor = [&](const Setup& leg) {
      return DeviceFrame(leg.device, leg.memory, leg.shape(), CL_MEM_READ_WRITE, {}, leg.format);
    };
    for (std::size_t i = 0; i < depth; ++i)
      slots_.push_back({objectFor(upSetup()), objectFor(downSetup())});
  }

  // Every third is another frame, so that a result in the wrong place shows.
  void load(const Frame& frame) override {
    JobRoute::load(frame);
    const Frame other = subject().shuffled(frame);
    if (!other.empty()) subject().expect(setup(), other);
    frames_.load({frame, other.empty() ? frame : other, frame});
  }

  void step(Step& step) override {
    step.withoutEventTime();
    try {
      carryFrames(step);
    } catch (const std::exception&) {
      // Commands that are still on their way use host memory that is about to be released.
      for (const cl::CommandQueue& queue : queues_) clFinish(queue());
      throw;
    }
    for (const Slot& slot : slots_) step.deliver({slot.result, slot.source});
  }

 private:
  static constexpr std::size_t depth = framesInFlight;

  struct Slot {
    DeviceFrame in;
    DeviceFrame out;
    // Of the last frame that went through it.
    Frame source{};
    Rows result{};
  };

  void carryFrames(Step& step) {
    const auto began = std::chrono::steady_clock::now();
    std::deque<cl::Event> onTheirWay;
    std::size_t submitted = 0;
    const auto submitNext = [&] {
      if (submitted > 0 && submitted <= timed_) step.frameSubmitted();
      onTheirWay.push_back(submit(step, slots_[submitted++ % depth]));
    };
    const auto awaitOldest = [&] {
      onTheirWay.front().wait();
      onTheirWay.pop_front();
    };
    step.offTheClock([&] {
      while (submitted < depth) submitNext();
      awaitOldest();
    });
    for (std::size_t i = 0; i < timed_; ++i) {
      submitNext();
      awaitOldest();
      step.frameArrived();
    }
    step.offTheClock([&] {
      while (!onTheirWay.empty()) awaitOldest();
      const Millis each = (std::chrono::steady_clock::now() - began) / submitted;
      timed_ = framesTimedInJob(each);
    });
  }

  cl::Event submit(Step& step, Slot& slot) {
    const auto [host, holds] = frames_.next();
    slot.source = holds;
    slot.result = results_.nextResult(step).rows();
    const cl::Event sent = slot.in.on(queues_[0]).write(host.rows(), {}, Blocking::no);
    queues_[0].flush();
    const std::vector worked{work(slot.in, slot.out, queues_[1], {sent}).back()};
    queues_[1].flush();
    queues_[2].enqueueBarrierWithWaitList(&worked);
    cl::Event back = slot.out.on(queues_[2]).read(slot.result, {}, Blocking::no);
    queues_[2].flush();
    return back;
  }

  FrameRing frames_;
  FrameRing results_;
  std::vector<Slot> slots_;
  std::array<cl::CommandQueue, 3> queues_{setup().device.newQueue(), setup().device.newQueue(),
                                          setup().device.newQueue()};
  std::size_t timed_ = depth;
};

}  // namespace

std::unique_ptr<Route> wholeJob(const BenchmarkInfo& info, const Setup& setup, Subject& subject) {
  using namespace legs;
  const Technique way = info.technique.value();
  if (info.path == Path::stream) {
    return std::make_unique<Overlapped>(
        setup, subject, way == Technique::pinned ? Storage::pinned : Storage::ordinary);
  }
  switch (way) {
    case Technique::useHostPtr:
      return std::make_unique<OneAtATime<UseHostPtr, MapAndRead<CL_MEM_USE_HOST_PTR>>>(setup,
                                                                                       subject);
    case Technique::map:
      return std::make_unique<
          OneAtATime<MapAndFill<0, CL_MAP_WRITE_INVALIDATE_REGION>, MapAndCopy>>(setup, subject);
    case Technique::pinned:
      return std::make_unique<OneAtATime<Write<Storage::pinned>, Read<Storage::pinned>>>(setup,
                                                                                         subject);
    case Technique::staged:
      return std::make_unique<OneAtATime<StagedUp, StagedDown>>(setup, subject);
    default:
      return std::make_unique<OneAtATime<Write<Storage::ordinary>, Read<Storage::ordinary>>>(
          setup, subject);
  }
}

}  // namespace clferry::user
