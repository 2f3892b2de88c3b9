// The worker with the manual's workload, and with one that has two results and a phase of its own.

#include "app/worker/serve.hpp"
#include "core/benchmarks/list.hpp"
#include "core/benchmarks/parts/declare.hpp"
#include "core/engine/verifying/exact.hpp"

namespace clferry {

void addBlend(Benchmarks& list);

namespace {

enum class Second : std::uint8_t { right, unwritten, missing };

class TwoCopies final : public Route {
 public:
  TwoCopies(Setup setup, Second second) : setup_(std::move(setup)), second_(second) {}

  void load(const Frame& frame) override { in_.write(rowsOf(frame)).wait(); }

  void step(Step& step) override {
    step.phase({"spread"});
    step.await(in_.copyTo(one_));
    if (second_ == Second::right) step.await(in_.copyTo(other_));
    step.deliver({one_});
    if (second_ != Second::missing) step.deliver({.place = other_, .result = 1});
  }

 private:
  Setup setup_;
  Second second_;
  DeviceFrame in_{setup_.device, Memory::buffer, setup_.shape()};
  DeviceFrame one_{setup_.device, Memory::buffer, setup_.shape()};
  DeviceFrame other_{setup_.device, Memory::buffer, setup_.shape()};
};

Benchmarks extended() {
  static const Workload twice{
      .name = "twice",
      .results =
          [](const Settings& settings) { return std::vector(2, moved(settings.shape, asIs)); },
      .phases = {{"spread"}}};
  Benchmarks list = allBenchmarks();
  addBlend(list);
  for (const auto& [word, second] : {std::pair("right", Second::right),
                                     {"unwritten", Second::unwritten},
                                     {"missing", Second::missing}}) {
    list.push_back(benchmark<TwoCopies>(
        twice, {.key = std::string("twice/") + word, .label = word, .sentence = "Copy twice"},
        second));
  }
  return list;
}

}  // namespace
}  // namespace clferry

int main(int argc, char** argv) {
  return clferry::serve(clferry::extended(), {argv, static_cast<std::size_t>(argc)});
}
