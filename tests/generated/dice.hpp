#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

namespace generated {

using Bytes = std::vector<std::uint8_t>;

/// Every choice of a program comes from here, and none from timing or from a handle.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t roll() { return engine_(); }
  std::size_t below(std::size_t limit) { return roll() % limit; }
  std::size_t between(std::size_t least, std::size_t most) {
    return least + below(most - least + 1);
  }
  bool oneIn(std::size_t count) { return below(count) == 0; }
  auto& among(auto& choices) { return choices[below(choices.size())]; }
  template <class Value>
  Value pick(std::initializer_list<Value> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// A stretch of one pool of noise, since copying is much quicker than rolling. The pool's size is
  /// prime, so a chunk that lands in another's place never holds the same bytes.
  Bytes bytes(std::size_t count) {
    static const Bytes pool = [] {
      Dice dice(0);
      Bytes noise(100'003);
      for (auto& byte : noise) byte = static_cast<std::uint8_t>(dice.roll());
      return noise;
    }();
    Bytes made;
    made.reserve(count);
    for (std::size_t from = below(pool.size()); made.size() < count; from = 0) {
      const auto* start = pool.data() + from;
      made.insert(made.end(), start, start + std::min(pool.size() - from, count - made.size()));
    }
    return made;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace generated
