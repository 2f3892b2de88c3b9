// Runs a valid, race-free OpenCL program for each seed, and prints a digest of all that it
// observed. A layer is invisible if it changes no line. A wrong result or a hang ends the process
// with status 1.

#include <charconv>
#include <set>

#include "tests/generated/actor.hpp"

namespace generated {
namespace {

constexpr std::size_t mostThreads = 4;
constexpr const char* lastStep = "wait for the destructors";
using Logs = std::array<Log, mostThreads>;

std::size_t anyLimitOfBytes(Dice& dice) {
  if (dice.oneIn(400)) return std::size_t{24} << 20;
  if (dice.oneIn(40)) return std::size_t{6} << 20;
  return dice.oneIn(12) ? 800 << 10 : 40 << 10;
}

/// `cast` has the context and the kernels that most programs share.
void runProgram(Cast cast, std::uint64_t seed, Logs& logs) {
  Dice dice(seed);
  const Device& device = *cast.device;
  std::vector<std::future<void>> destructions;
  const bool ownContext = dice.oneIn(12);
  if (ownContext) {
    cast.context = device.makeContext();
    cast.kernels = dice.oneIn(8) ? device.buildKernels(cast.context.get()) : nullptr;
    if (device.hasOpenCl3) {
      destructions.push_back(
          onDestruction(cast.context.get(), clSetContextDestructorCallback, [] {}));
    }
  }
  const bool releasesEarly = ownContext && dice.oneIn(2);
  for (std::size_t left = dice.between(releasesEarly ? 1 : 0, 2); left > 0; --left) {
    cast.sharedQueues.emplace_back(device, cast.context.get(), dice);
  }
  if (releasesEarly) cast.context = nullptr;
  cast.mostBytes = anyLimitOfBytes(dice);
  cast.hasUserEvents = dice.oneIn(3);

  std::vector<std::future<std::vector<std::future<void>>>> threads;
  for (Log& log : std::span(logs).first(dice.oneIn(2) ? 1 : dice.between(2, mostThreads))) {
    auto play = [cast, own = dice.roll(), &log]() mutable {
      auto left = Actor(std::move(cast), own, log).play();
      log.begin(lastStep);
      return left;
    };
    threads.push_back(std::async(std::launch::async, std::move(play)));
  }
  const bool waits = cast.allows(lastStep);
  cast = {};
  for (auto& thread : threads) std::ranges::move(thread.get(), std::back_inserter(destructions));
  if (!waits) return;
  for (const auto& destruction : destructions) destruction.wait();
}

void report(const Cast& cast, std::uint64_t seed, bool verbose, std::chrono::seconds patience) {
  // It goes out first, so that a crash too leaves the seed's name.
  std::cout << "seed " << seed << ": " << std::flush;
  Logs logs;
  const auto running = std::async(std::launch::async, runProgram, cast, seed, std::ref(logs));
  if (running.wait_for(patience) == std::future_status::timeout) {
    std::string steps;
    for (const Log& log : logs) steps += " '" + log.step() + "'";
    giveUp("to end. Its threads are in the steps" + steps);
  }
  std::string all;
  for (const Log& log : logs) all += log.text().empty() ? "" : " thread\n" + log.text();
  std::cout << std::hex << std::hash<std::string>()(all) << std::dec << "\n"
            << (verbose ? all : "");
}

[[noreturn]] void showUsage() {
  std::cerr << "usage: generated-programs FIRST_SEED COUNT [--verbose] [--patience SECONDS] "
               "[--without STEP]... [--skip SEED]...\n";
  std::_Exit(2);
}

std::uint64_t numberIn(std::string_view word) {
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
  if (error != std::errc() || end != word.end()) showUsage();
  return number;
}

void run(std::span<char*> words) {
  if (words.size() < 3) showUsage();
  const std::uint64_t first = numberIn(words[1]);
  const std::uint64_t count = numberIn(words[2]);
  Cast cast;
  std::set<std::uint64_t> skipped;
  bool verbose = false;
  std::chrono::seconds patience(120);
  for (std::size_t i = 3; i < words.size(); ++i) {
    const std::string_view word = words[i];
    if (word == "--verbose") {
      verbose = true;
    } else if (word == "--patience" && i + 1 < words.size()) {
      patience = std::chrono::seconds(numberIn(words[++i]));
    } else if (word == "--without" && i + 1 < words.size()) {
      cast.without.emplace_back(words[++i]);
    } else if (word == "--skip" && i + 1 < words.size()) {
      skipped.insert(numberIn(words[++i]));
    } else {
      showUsage();
    }
  }
  const Device device;
  cast.device = &device;
  cast.context = device.makeContext();
  cast.kernels = device.buildKernels(cast.context.get());
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    if (!skipped.contains(seed)) report(cast, seed, verbose, patience);
  }
  std::cout << std::flush;
}

}  // namespace
}  // namespace generated

int main(int count, char** words) { generated::run({words, static_cast<std::size_t>(count)}); }
