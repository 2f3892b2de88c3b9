#include "core/engine/tuning/test_buffers.hpp"

#include "core/engine/step.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {

TestBuffers::TestBuffers(const Device& device, const Expectation& expected, ThreadPool& threads)
    : expected_(expected),
      verifier_(threads),
      pattern_(makePattern(expected.settings.shape, threads)),
      in_(device, Memory::buffer, pattern_.shape()),
      out_(device, Memory::buffer, expected.result().shape) {
  in_.write(rowsOf(pattern_)).wait();
}

Nanos TestBuffers::time(Kernel& kernel) {
  const auto run = [&](Step& step) {
    step.await(kernel.run(in_, out_));
    step.deliver({out_});
  };
  const Sample sample = Step::time(run, {}).sample;
  return sample.device > Nanos{} ? sample.device : sample.wall;
}

std::optional<std::string> TestBuffers::faultOf(Kernel& kernel) {
  verifier_.poison({out_});
  kernel.run(in_, out_).wait();
  const Check check = verifier_.check(verifier_.fetch({out_}, out_.shape()), pattern_, expected_);
  verifier_.forgetResult();
  if (!check.mismatch) return std::nullopt;
  return check.mismatch->text;
}

}  // namespace clferry
