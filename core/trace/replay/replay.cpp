#include "core/trace/replay/replay.hpp"

#include <set>

#include "core/base/statistics.hpp"
#include "core/engine/tuning/search.hpp"
#include "core/trace/replay/changes.hpp"

namespace clferry::trace {
namespace {

using SteadyTime = std::chrono::steady_clock;

/// The values that no launch of the run gave otherwise.
std::vector<tuning::Assumption> assumptionsOf(const tuning::SavedLaunch& launch,
                                              const std::filesystem::path& varies) {
  std::ifstream lines(varies);
  const std::set<std::uint32_t> varied{std::istream_iterator<std::uint32_t>(lines), {}};
  std::vector<tuning::Assumption> assumptions;
  for (std::uint32_t place = 0; place < launch.arguments.size(); ++place) {
    const tuning::SavedArgument& argument = launch.arguments[place];
    if (argument.is == tuning::SavedArgument::Is::value && !varied.contains(place))
      assumptions.push_back({place, argument.bytes});
  }
  return assumptions;
}

tuning::Change fastestOf(const std::vector<tuning::Change>& changes, Bench& bench, Nanos budget) {
  const auto time = [&](std::size_t variant) { return bench.time(changes[variant]); };
  return changes[fastestFirst({changes.size(), time, budget}).front()];
}

/// The winner of many may have been lucky, so it is timed anew.
bool isClearlyFaster(const tuning::Change& change, Bench& bench, tuning::Progress& progress) {
  constexpr double margin = 0.08;
  constexpr Millis leastSaving(0.004);  // What a changed launch costs the host.
  const std::array both{change, bench.asWritten()};
  std::array<std::vector<Millis>, 2> rounds;
  const auto end = SteadyTime::now() + std::chrono::seconds(1);
  for (std::size_t round = 0; round < 21 && (round < 4 || SteadyTime::now() < end); ++round) {
    for (const std::size_t way : {round % 2, 1 - round % 2})
      rounds.at(way).emplace_back(bench.time(both.at(way)));
  }
  for (const Millis time : rounds[0]) progress.changed.push_back(time.count());
  for (const Millis time : rounds[1]) progress.asWritten.push_back(time.count());
  const auto [changed, asWritten] = estimatesInTurns(rounds[0], rounds[1]);
  return compare(changed, asWritten, margin).verdict == Verdict::faster &&
         asWritten.median - changed.median > leastSaving;
}

}  // namespace

void searchSavedLaunch(const std::filesystem::path& file, Nanos timeLimit) {
  const auto start = SteadyTime::now();
  const auto beside = [&](const char* ending) {
    return std::filesystem::path(file).replace_extension(ending);
  };
  auto progress = tuning::load<tuning::Progress>(beside("search")).value_or(tuning::Progress());
  const auto finish = [&](std::string whyNone) {
    progress.whyNone = std::move(whyNone);
    progress.finished = true;
    tuning::save(beside("search"), progress);
  };
  tuning::SavedLaunch launch = tuning::load<tuning::SavedLaunch>(file).value();
  if (!launch.problem.empty()) return finish(launch.problem);
  const auto assumptions = assumptionsOf(launch, beside("varies"));
  std::optional<Bench> opened;
  try {
    opened.emplace(std::move(launch));
  } catch (const std::exception& error) {
    return finish(describe(error));
  }
  Bench& bench = *opened;

  const std::vector<tuning::Change> changes = shapeChanges(bench);
  while (progress.tried < changes.size() && SteadyTime::now() - start < timeLimit * 6 / 10) {
    const tuning::Change& change = changes[progress.tried++];
    tuning::save(beside("search"), progress);
    if (bench.isRight(change)) progress.right.push_back(change);
  }
  std::vector<tuning::Change> right = progress.right;
  right.push_back(bench.asWritten());
  tuning::Change best = fastestOf(right, bench, timeLimit / 10);
  const auto constants = withConstants(best, bench, assumptions);
  if (constants && bench.isRight(*constants)) {
    // They cost the program a build, so they must earn their place.
    const auto time = [&](std::size_t variant) {
      return variant == 0 ? bench.time(best) : bench.time(*constants) * 11 / 10;
    };
    if (fastestFirst({2, time, timeLimit / 20}).front() == 1) best = *constants;
  }
  if (changes.empty() && !constants)
    return finish("its work-items may cooperate, so its groups must stay as they are");
  if (best.words.empty() || !isClearlyFaster(best, bench, progress))
    return finish(progress.tried < changes.size()
                      ? "no change was clearly faster within the time limit"
                      : "no change was clearly faster");
  progress.winner = {{bench.launch().subject, assumptions, best}};
  finish("");
}

}  // namespace clferry::trace
