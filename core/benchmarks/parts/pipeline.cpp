#include "core/benchmarks/parts/pipeline.hpp"

namespace clferry {

Pipeline::Pipeline(const Setup& up, const Setup& down, std::size_t inFlight, DeviceWork work)
    : work_(std::move(work)) {
  for (cl::CommandQueue& queue : queues_)
    queue = inFlight == 1 ? up.device.queue() : up.device.newQueue();
  const auto objectFor = [](const Setup& end) {
    return DeviceFrame(end.device, end.memory, end.shape(), CL_MEM_READ_WRITE, {}, end.format);
  };
  for (std::size_t i = 0; i < inFlight; ++i) {
    ins_.push_back(objectFor(up).on(queueOf(Stage::upload)));
    outs_.push_back((work_ ? objectFor(down) : ins_.back()).on(queueOf(Stage::download)));
  }
}

// After an error, commands may still be on their way.
Pipeline::~Pipeline() {
  for (const cl::CommandQueue& queue : queues_) clFinish(queue());
}

void Pipeline::begin(Step* drawnIn) {
  frame_ = 0;
  drawnIn_ = drawnIn;
}

// A command that another queue waits for must be flushed.
cl::Event Pipeline::started(Stage stage, const cl::Event& event) {
  queueOf(stage).flush();
  if (drawnIn_ == nullptr) return event;
  constexpr auto queueNames = names("upload queue", "kernel queue", "download queue");
  const std::array phases{&Phase::transfer, &Phase::work, &Phase::download};
  const auto index = static_cast<std::size_t>(stage);
  drawnIn_->draw({std::string(ins_.size() == 1 ? "one queue" : queueNames.at(index)),
                  *phases.at(index), frame_},
                 event);
  return event;
}

void Pipeline::submit(ConstRows from, Rows to) {
  const DeviceFrame& in = uploadOf(frame_);
  const DeviceFrame& out = outs_[frame_ % outs_.size()];
  std::vector last{started(Stage::upload, in.write(from, {}, Blocking::no))};
  if (work_) last = {started(Stage::kernel, work_(in, out, queueOf(Stage::kernel), last).back())};
  onTheirWay_.push_back({started(Stage::download, out.read(to, {}, Blocking::no, last))});
  ++frame_;
}

void Pipeline::submitApart(ConstRows from, const cl::Buffer& source, Bytes offset, Rows to) {
  const cl::Event sent = started(Stage::upload, uploadOf(frame_).write(from, {}, Blocking::no));
  cl::Event back;
  queueOf(Stage::download)
      .enqueueReadBuffer(source, CL_FALSE, offset, to.bytes().size(), to.start, nullptr, &back);
  onTheirWay_.push_back({sent, started(Stage::download, back)});
  ++frame_;
}

void Pipeline::awaitOldest() {
  for (const cl::Event& event : onTheirWay_.front()) event.wait();
  onTheirWay_.pop_front();
}

void Pipeline::carry(std::size_t frames, const std::function<void(std::size_t)>& submit,
                     const std::function<void()>& arrived) {
  for (std::size_t frame = 0; frame < frames || !empty(); ++frame) {
    if (frame >= frames || onTheirWay_.size() == ins_.size()) {
      awaitOldest();
      arrived();
    }
    if (frame < frames) submit(frame);
  }
}

}  // namespace clferry
