#include "core/user_kernel/worker/checks/inspection.hpp"

#include <cstring>

#include <fmt/format.h>

#include "core/engine/round.hpp"
#include "core/engine/verifying/pattern.hpp"
#include "core/user_kernel/worker/checks/comparison.hpp"

namespace clferry::user {
namespace {

/// A kernel may rightly write either poison, but not each in its turn.
constexpr std::byte otherPoison = ~poisonByte;

std::vector<ByteList> resultsOver(std::byte poison, Launcher& launcher) {
  launcher.poisonGuards(poison);
  for (const GuardedBuffer& buffer : launcher.buffers()) {
    if (buffer.declared().isWritten()) buffer.fill(poison);
  }
  launcher.runOnce();
  checkGuards(launcher);
  std::vector<ByteList> results;
  for (const GuardedBuffer* result : launcher.results()) results.push_back(result->read());
  return results;
}

void checkInputs(Launcher& launcher, const Frame& frame) {
  for (const GuardedBuffer& buffer : launcher.buffers()) {
    const ByteSpan start = launcher.startOf(buffer.declared(), frame);
    if (buffer.declared().isWritten() || start.empty()) continue;
    const Marks changed = differencesOf(buffer.read(), start, buffer.extent(), 0).beyond;
    if (changed.count() == 0) continue;
    throw WrongData(
        fmt::format("the kernel changed its input '{}', in {}; write to the result alone, or "
                    "describe the buffer with holds = \"result\" and a start",
                    buffer.declared().name, changed.text()),
        {.difference = changed.picture()});
  }
}

/// Where more has `changed` than was left alone, the kernel adds to the poison, and that is the
/// fault.
void checkWritten(const GuardedBuffer& buffer, ByteSpan first, ByteSpan second,
                  const Marks& changed) {
  const Extent& extent = buffer.extent();
  const std::size_t stride = extent.structure.bytes;
  Marks unwritten(extent);
  for (std::size_t at = 0; at < first.size(); at += stride) {
    const auto untouched = [&](const StructField& field) {
      const std::size_t size = bytesOf(field.scalar);
      return poisoned(first.subspan(at + field.offset, size)) &&
             std::cmp_equal(
                 std::ranges::count(second.subspan(at + field.offset, size), otherPoison), size);
    };
    if (std::ranges::any_of(extent.structure.fields, untouched)) unwritten.add(at / stride);
  }
  if (unwritten.count() == 0 || changed.count() > unwritten.count()) return;
  throw WrongData(fmt::format("in '{0}', the kernel never wrote {1}; write those too, or if that "
                              "is meant, add start = \"zeros\" under [buffer.{0}] in a description",
                              buffer.declared().name, unwritten.text()),
                  {.difference = unwritten.picture(), .result = pictureOf(second, extent)});
}

}  // namespace

void checkGuards(Launcher& launcher) {
  for (const GuardedBuffer& buffer : launcher.buffers()) {
    if (const auto overrun = buffer.overrun()) throw WrongData(*overrun);
  }
}

void inspect(Launcher& launcher, const Description& description, const Frame& frame,
             const std::function<void()>& alive) {
  const auto first = resultsOver(poisonByte, launcher);
  alive();
  checkInputs(launcher, frame);
  const auto second = resultsOver(otherPoison, launcher);
  alive();
  for (std::size_t i = 0; i < first.size(); ++i) {
    if (std::memcmp(first[i].data(), second[i].data(), first[i].size()) == 0) continue;
    const GuardedBuffer& buffer = *launcher.results()[i];
    const auto changedFrom = [&](ByteSpan other) {
      return differencesOf(first[i], other, buffer.extent(), description.tolerance).beyond;
    };
    const Marks changed = changedFrom(second[i]);
    checkWritten(buffer, first[i], second[i], changed);
    if (changed.count() == 0) continue;
    const bool followsPoison = changedFrom(resultsOver(poisonByte, launcher)[i]).count() == 0;
    throw WrongData(
        fmt::format(
            "'{}' changes from launch to launch, in {}; {}", buffer.declared().name, changed.text(),
            followsPoison ? "the kernel seems to read out of bounds, or memory that nothing "
                            "has written. A buffer that it adds to needs start = \"zeros\" "
                            "in a description"
                          : "look for work-items that write the same place, or a missing "
                            "barrier"),
        {.difference = changed.picture(), .result = pictureOf(second[i], buffer.extent())});
  }
}

}  // namespace clferry::user
