#include "tests/support/faults/intercept.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <iostream>
#include <thread>

namespace clferry::faults {
namespace {

std::atomic<bool>& wreckedFlag() {
  static std::atomic<bool> flag;
  return flag;
}

std::atomic<std::chrono::nanoseconds::rep>& inventedNanoseconds() {
  static std::atomic<std::chrono::nanoseconds::rep> count;
  return count;
}

}  // namespace

void letTimePass(const Words& words, std::string_view word) {
  const std::chrono::duration<double, std::milli> time(numberOf(words, word));
  if (words.contains("invented")) {
    inventedNanoseconds() += std::chrono::ceil<std::chrono::nanoseconds>(time).count();
  } else {
    std::this_thread::sleep_for(time);
  }
}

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
  while (words.contains("hold") && std::filesystem::exists(words.at("hold")))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  if (words.contains("wreck")) setWrecked(true);
  if (words.contains("wreck") || words.contains("fail")) return CL_OUT_OF_RESOURCES;

  const auto began = Clock::now();
  const cl_int status = make(words);
  const auto ended = Clock::now();
  const auto until = ended + (ended - began) * (numberOf(words, "slow") / 100);
  // A sleep would overshoot the share of a short call.
  while (Clock::now() < until) {
  }
  letTimePass(words, "delay");
  return status;
}

}  // namespace clferry::faults

// std::chrono::steady_clock asks this.
int clock_gettime(clockid_t clock, timespec* time) noexcept {
  using namespace clferry::faults;
  const int status = real<clock_gettime>(__func__)(clock, time);
  if (status != 0 || clock != CLOCK_MONOTONIC) return status;
  constexpr long second = 1'000'000'000;
  const auto nanoseconds = time->tv_nsec + inventedNanoseconds();
  time->tv_sec += nanoseconds / second;
  time->tv_nsec = nanoseconds % second;
  return 0;
}
