#include "core/trace/index/spans.hpp"

#include <iterator>

namespace clferry::trace {

Spans::Spans(std::vector<Span> spans) : spans_(std::move(spans)) {
  if (!std::ranges::is_sorted(spans_, {}, &Span::low)) {
    std::ranges::stable_sort(spans_, {}, &Span::low);
  }
  std::size_t kept = 0;
  for (const Span span : spans_) {
    if (span.high <= span.low) continue;
    if (kept > 0 && span.low <= spans_[kept - 1].high) {
      spans_[kept - 1].high = std::max(spans_[kept - 1].high, span.high);
    } else {
      spans_[kept++] = span;
    }
  }
  spans_.resize(kept);
  spans_.shrink_to_fit();
}

Nanos Spans::length() const { return lengthWithin({Nanos::min(), Nanos::max()}); }

Nanos Spans::lengthWithin(Span span) const {
  Nanos sum{};
  cut(span, [&](Span piece) { sum += piece.high - piece.low; }, [](Span) {});
  return sum;
}

Spans Spans::with(const Spans& other) const {
  std::vector<Span> both(spans_.size() + other.spans_.size());
  std::ranges::merge(spans_, other.spans_, both.begin(), {}, &Span::low, &Span::low);
  return Spans(std::move(both));
}

Spans Spans::without(const Spans& other) const {
  Spans rest;
  for (const Span span : spans_) {
    other.cut(span, [](Span) {}, [&](Span piece) { rest.spans_.push_back(piece); });
  }
  return rest;
}

Spans Spans::within(const Spans& other) const {
  Spans common;
  for (const Span span : spans_) {
    other.cut(span, [&](Span piece) { common.spans_.push_back(piece); }, [](Span) {});
  }
  return common;
}

}  // namespace clferry::trace
