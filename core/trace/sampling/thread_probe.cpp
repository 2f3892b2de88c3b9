#include "core/trace/sampling/thread_probe.hpp"

#include <array>
#include <atomic>

#include <linux/perf_event.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace clferry::trace {
namespace {

constexpr std::size_t ringPages = 16;
constexpr std::uint32_t stackBytes = 8192;

/// With the registers in the order of their bits. The stack follows, and then how much is valid.
struct PerfSample {
  perf_event_header header;
  std::uint64_t abi, framePointer, stackPointer, instruction, stackSize;
};

/// The mapping keeps the event alive. Empty if the system refuses.
std::span<std::byte> ringOfSamples(pid_t thread) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = PERF_TYPE_SOFTWARE;
  event.config = PERF_COUNT_SW_TASK_CLOCK;
  event.sample_period = 1'000'000;  // ns
  event.sample_type = PERF_SAMPLE_REGS_USER | PERF_SAMPLE_STACK_USER;
  event.sample_regs_user = 0b111U << 6U;  // On x86-64: bp, sp and ip.
  event.sample_stack_user = stackBytes;
  event.exclude_kernel = event.exclude_hv = 1;
  const auto descriptor = static_cast<int>(  // NOLINTNEXTLINE(*-vararg)
      syscall(SYS_perf_event_open, &event, thread, -1, -1, PERF_FLAG_FD_CLOEXEC));
  if (descriptor < 0) return {};
  const std::size_t bytes = (1 + ringPages) * static_cast<std::size_t>(getpagesize());
  void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor, 0);
  close(descriptor);
  if (start == MAP_FAILED) return {};
  return {static_cast<std::byte*>(start), bytes};
}

void copyFromRing(std::span<const std::byte> ring, std::uint64_t place, std::span<std::byte> into) {
  const auto untilEnd = ring.subspan(place % ring.size());
  const std::size_t first = std::min(into.size(), untilEnd.size());
  std::ranges::copy(untilEnd.first(first), into.begin());
  std::ranges::copy(ring.first(into.size() - first), into.subspan(first).begin());
}

}  // namespace

ThreadProbe::ThreadProbe(pid_t process, pid_t thread)
    : state_(QString("/proc/%1/task/%2/syscall").arg(process).arg(thread)),
      ended_(!state_.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
  if (!ended_) ring_ = ringOfSamples(thread);
}

ThreadProbe::~ThreadProbe() {
  if (!ring_.empty()) munmap(ring_.data(), ring_.size());
}

void ThreadProbe::takeSamples() {
  if (ring_.empty()) return;
  void* start = ring_.data();
  auto* control = static_cast<perf_event_mmap_page*>(start);
  const auto data = ring_.subspan(ring_.size() / (1 + ringPages));
  const std::uint64_t head = std::atomic_ref(control->data_head).load(std::memory_order_acquire);
  PerfSample sample{};
  for (std::uint64_t place = control->data_tail; place < head; place += sample.header.size) {
    copyFromRing(data, place, std::as_writable_bytes(std::span(&sample, 1)));
    if (sample.header.size == 0) break;
    if (sample.header.type != PERF_RECORD_SAMPLE || sample.abi != PERF_SAMPLE_REGS_ABI_64 ||
        sample.stackSize != stackBytes) {
      continue;
    }
    std::uint64_t valid = 0;
    copyFromRing(data, place + sizeof sample + stackBytes,
                 std::as_writable_bytes(std::span(&valid, 1)));
    lastRunning_ = {sample.instruction, sample.stackPointer, sample.framePointer,
                    std::vector<std::byte>(std::min<std::size_t>(valid, stackBytes))};
    copyFromRing(data, place + sizeof sample, lastRunning_->stack);
  }
  std::atomic_ref(control->data_tail).store(head, std::memory_order_release);
}

// The file says "running", or ends with the stack pointer and the instruction.
std::optional<Snapshot> ThreadProbe::look() {
  std::array<char, 256> text{};
  const ssize_t length = ended_ ? -1 : pread(state_.handle(), text.data(), text.size(), 0);
  ended_ = length <= 0;
  if (ended_) return std::nullopt;
  takeSamples();
  const QByteArrayList words = QByteArray(text.data(), length).trimmed().split(' ');
  if (words.size() < 3) return lastRunning_;
  return Snapshot{words.back().toULongLong(nullptr, 0),
                  words.at(words.size() - 2).toULongLong(nullptr, 0)};
}

}  // namespace clferry::trace
