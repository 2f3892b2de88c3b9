#pragma once

#include <algorithm>
#include <vector>

#include "core/base/units.hpp"

namespace clferry::trace {

using Span = Interval<Nanos>;

/// A set of moments, as spans that are in order and apart.
class Spans {
 public:
  Spans() = default;
  /// They may overlap, and come in any order.
  explicit Spans(std::vector<Span> spans);

  [[nodiscard]] Nanos length() const;
  [[nodiscard]] Nanos lengthWithin(Span span) const;
  [[nodiscard]] Spans with(const Spans& other) const;
  [[nodiscard]] Spans without(const Spans& other) const;
  [[nodiscard]] Spans within(const Spans& other) const;

  /// Gives each piece of the span to `inside` or to `outside`.
  void cut(Span span, auto inside, auto outside) const {
    auto next = std::ranges::upper_bound(spans_, span.low, {}, &Span::high);
    for (; span.low < span.high && next != spans_.end() && next->low < span.high; ++next) {
      if (span.low < next->low) outside(Span{span.low, next->low});
      inside(Span{std::max(span.low, next->low), std::min(span.high, next->high)});
      span.low = next->high;
    }
    if (span.low < span.high) outside(span);
  }

 private:
  std::vector<Span> spans_;
};

}  // namespace clferry::trace
