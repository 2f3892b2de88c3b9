#include "core/benchmarks/parts/transfer.hpp"

#include "core/benchmarks/parts/frame_reader.hpp"

namespace clferry {

Transfer::Transfer(const Setup& setup, cl_mem_flags flags, Storage storage, Direction direction)
    : setup_(setup), flags_(flags) {
  if (setup.settings[setting::pages] == Pages::touched) host_.emplace(setup, storage, direction);
  if (!setup.reused()) return;
  object_ = host_ ? newObject(host_->front())
                  : DeviceFrame(setup.device, setup.memory, setup.shape(), flags, {}, setup.format);
}

DeviceFrame Transfer::newObject(const HostArray& host) const {
  const bool fromHost = (flags_ & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
  return {setup_.device, setup_.memory, setup_.shape(), flags_, fromHost ? host.rows() : Rows{},
          setup_.format};
}

HostArray Transfer::freshHost(Step& step) const {
  step.phase(Phase::pageFaults);
  logOtherWork("mmap", "new pages for the frame, each touched once");
  return HostArray(setup_, Storage::freshPages);
}

DeviceFrame Transfer::objectFor(Step& step, const HostArray& host) const {
  if (object_) return *object_;
  step.phase(Phase::allocate);
  return newObject(host);
}

void Transfer::done(Step& step) const {
  if (!object_ || !host_) step.phase(Phase::release);
}

void Uploader::load(const Frame& frame) {
  frame_ = frame;
  if (FrameRing* ring = keptHost()) ring->load({frame});
}

Ends Uploader::upload(Step& step) {
  FrameRing* ring = keptHost();
  const auto [host, holds] = ring != nullptr ? ring->next() : FrameRing::Place{freshHost(step), {}};
  // Whoever makes the frame writes it, wherever it lives. Only the page faults are extra.
  if (ring == nullptr) step.offTheClock([this, &fresh = host] { fresh.assign(frame_); });
  if (ring != nullptr && ring->rotates()) step.startsFrom(holds);
  Ends ends{host, objectFor(step, host)};
  send(step, host.rows(), ends.device);
  return ends;
}

Ends Downloader::ends(Step& step) {
  FrameRing* ring = keptHost();
  const HostArray host = ring != nullptr ? ring->nextResult(step) : freshHost(step);
  return {host, objectFor(step, host)};
}

void Downloader::download(Step& step, const Ends& ends, const Phase& phase) {
  step.phase(phase);
  receive(step, ends.device, ends.host.rows());
}

void Downloader::use(Step& step, ConstRows rows) const {
  if (setup().inJob) return;
  step.firstUse([&] { readOnHost(rows, setup().threads); });
}

Variant bothWays(const Transfer& up, const Transfer& down) {
  Variant both = up.variant();
  if (both.text.empty()) return both;
  both.text = "up: " + both.text + "; down: " + down.variant().text;
  both.parameters.merge(down.variant().parameters);
  return both;
}

}  // namespace clferry
