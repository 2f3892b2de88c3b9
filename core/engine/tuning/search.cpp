#include "core/engine/tuning/search.hpp"

#include <numeric>

#include "core/base/statistics.hpp"
#include "core/base/system/pauses.hpp"
#include "core/run/schedule.hpp"

namespace clferry {
namespace {

RoundSummary shortRound(const Search& search, std::size_t variant) {
  search.time(variant);  // The caches hold what the last variant left.
  std::vector<Nanos> times;
  Nanos spent{};
  while (times.size() < 10 && spent < std::chrono::milliseconds(3))
    spent += times.emplace_back(search.time(variant));
  return {times.size(), median(times), spent};
}

}  // namespace

std::vector<std::size_t> fastestFirst(const Search& search) {
  if (search.variants == 1) return {0};
  std::vector<History> all(search.variants, {.rounds = {}, .racing = true});
  const auto end = AwakeClock::now() + search.budget;
  for (int round = 0; std::ranges::count(all, false, &History::finished) > 1; ++round) {
    if (round == 9 || (round >= 2 && AwakeClock::now() >= end)) break;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!all[i].finished) all[i].rounds.push_back(shortRound(search, i));
    }
    for (History& each : all) each.finished = each.finished || isOutpaced(each, all);
    search.afterRound();
  }
  std::vector<std::size_t> order(all.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t i) {
    return std::pair(all[i].finished, estimateFrom(all[i].rounds).median);
  });
  return order;
}

}  // namespace clferry
