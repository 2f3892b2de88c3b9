// From the device to the host. Each step ends with every byte read on the host.

#include "core/benchmarks/parts/transfer_info.hpp"
#include "core/benchmarks/parts/transfers.hpp"

namespace clferry {
namespace {

template <class Down>
class Download final : public Route {
 public:
  explicit Download(const Setup& setup)
      : reused_(setup.reused()),
        down_(setup),
        original_(setup.device, Memory::buffer, setup.shape()) {}

  void load(const Frame& frame) override { original_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    const Ends ends = down_.ends(step);
    if (!reused_) ends.device.allocateNow();
    // This stands in for the kernel that would have made the frame. It is needed in every step, or
    // the driver could answer from the copy that it already has on the host.
    step.offTheClock([&] { original_.copyTo(ends.device).wait(); });
    down_.download(step, ends, Phase::transfer);
    down_.done(step);
  }

  [[nodiscard]] Variant variant() const override { return down_.variant(); }

 private:
  bool reused_;
  Down down_;
  DeviceFrame original_;
};

}  // namespace

void addDownload(Benchmarks& list) {
  constexpr Path down = Path::toHost;
  addForBufferAndImage<Download<transfers::Read<Storage::ordinary>>>(
      list, down, {Technique::read, "read", "Read the {} into ordinary memory"});
  addForBufferAndImage<Download<transfers::MapAndRead<CL_MEM_USE_HOST_PTR>>>(
      list, down,
      {.technique = Technique::useHostPtr,
       .label = "USE_HOST_PTR map",
       .sentence = "Map the {} that uses the program's own memory, and read the frame there",
       .flag = HostFlag::useHostPtr,
       .mayShareMemory = true});
  addForBufferAndImage<Download<transfers::MapAndRead<0>>>(
      list, down,
      {.technique = Technique::map,
       .label = "map and read",
       .sentence = "Map the {}, read the frame where the driver put it, and unmap it",
       .mayShareMemory = true});
  addForBufferAndImage<Download<transfers::Read<Storage::pinned>>>(
      list, down,
      {.technique = Technique::pinned,
       .label = "pinned read",
       .sentence = "Read the {} into pinned memory"});
  addForBufferAndImage<Download<transfers::StagedDown>>(
      list, down,
      {Technique::staged, "staged read",
       "Fetch the {} into ordinary memory by threads, through a small pinned ring"});
}

}  // namespace clferry
