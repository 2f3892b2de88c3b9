#include "tests/support/faults/intercept.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <iostream>
#include <thread>

namespace clferry::faults {
namespace {

std::atomic<bool>& wreckedFlag() {
  static std::atomic<bool> flag;
  return flag;
}

}  // namespace

void setWrecked(bool wrecked) { wreckedFlag() = wrecked; }
bool isWrecked() { return wreckedFlag(); }

const Words& deviceWords() {
  static const Words words = wordsFor({"device"});
  return words;
}

cl_int misbehave(const Call& call, const std::function<cl_int(const Words&)>& make) {
  using Clock = std::chrono::steady_clock;
  const Words words = wordsFor(call);
  if (words.contains("print")) {
    std::cout << R"({"event":"run-finished","stopped":true} from )" << call.name << '\n';
  }
  // PoCL's own handler swallows a raised SIGSEGV.
  if (words.contains("crash")) static_cast<void>(std::raise(SIGKILL));
  while (words.contains("hang")) std::this_thread::sleep_for(std::chrono::hours(1));
  if (words.contains("wreck")) setWrecked(true);
  if (words.contains("wreck") || words.contains("fail")) return CL_OUT_OF_RESOURCES;

  const auto began = Clock::now();
  const cl_int status = make(words);
  const auto ended = Clock::now();
  const auto until = ended + (ended - began) * (numberOf(words, "slow") / 100);
  // A sleep would overshoot the share of a short call.
  while (Clock::now() < until) {
  }
  std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(numberOf(words, "delay")));
  return status;
}

}  // namespace clferry::faults
