#include "core/engine/verifying/verifier.hpp"

#include "core/base/overloaded.hpp"
#include "core/engine/verifying/exact.hpp"
#include "core/engine/verifying/pattern.hpp"

namespace clferry {

void Verifier::fillWithPoison(std::span<std::byte> bytes) {
  threads_->forEachPiece(bytes.size(), [&](std::size_t offset, std::size_t size) {
    std::ranges::fill(bytes.subspan(offset, size), poisonByte);
  });
}

Rows Verifier::poisonedScratch(Shape shape) {
  if (scratch_.bytes().size() < shape.bytes()) scratch_ = HostMemory(shape.bytes());
  fillWithPoison(scratch_.bytes().first(shape.bytes()));
  return rowsOf(scratch_.bytes(), shape);
}

// A driver that has stopped writing drops the poison too, and an older result would then pass for
// every later step's. A write that is lost, cut short or shifted shows in the first or last row.
std::optional<Mismatch> Verifier::poisonOnDevice(const DeviceFrame& frame) {
  const Shape shape = frame.shape();
  const Rows scratch = poisonedScratch(shape);
  frame.write(scratch).wait();
  if (frame.object()() == nullptr) return std::nullopt;  // No route writes SVM by this call.
  const auto took = [&](std::size_t y) {
    frame.read(scratch.part(y, 1), {0, y}).wait();
    return poisoned(scratch.row(y));
  };
  if (took(0) && took(shape.size.rows() - 1)) return std::nullopt;
  frame.read(scratch).wait();
  const Frame wanted(shape, [&](std::span<std::byte> bytes) { fillWithPoison(bytes); });
  return comparePixels({shape, scratch.bytes(), nullptr}, wanted, asIs, Tolerance::exact,
                       "overwritten");
}

std::optional<Mismatch> Verifier::poison(const Delivery& delivery) {
  std::optional<Mismatch> stale;
  const auto onDevice = [&](const DeviceFrame& frame) {
    if (!stale) stale = poisonOnDevice(frame);
  };
  std::ranges::for_each(delivery.intermediates, onDevice);
  std::visit(Overloaded{onDevice, [&](Rows rows) { fillWithPoison(rows.bytes()); },
                        [&](const Elsewhere& other) { other.write(poisonedScratch(other.shape)); }},
             delivery.place);
  for (const std::span<std::byte> places : delivery.later) fillWithPoison(places);
  return stale;
}

Frame Verifier::fetch(const Delivery& delivery, Shape shape) {
  if (const auto* rows = std::get_if<Rows>(&delivery.place); rows != nullptr && !rows->padded()) {
    return {shape, rows->bytes(), nullptr};
  }
  // Poisoned, or a read that does nothing would show the last good result.
  const Rows scratch = poisonedScratch(shape);
  std::visit(
      Overloaded{[&](const DeviceFrame& frame) { frame.asTheDeviceSeesIt().read(scratch).wait(); },
                 [&](Rows rows) { copyRows(rows, scratch); },
                 [&](const Elsewhere& other) { other.read(scratch); }},
      delivery.place);
  return {shape, scratch.bytes(), nullptr};
}

Check Verifier::check(const Frame& result, const Frame& source, const Expectation& expected,
                      std::size_t index) {
  return expected.result(index).check(result,
                                      expected.workload.inputsFor(source, expected.settings),
                                      expected.tolerance, *threads_);
}

}  // namespace clferry
