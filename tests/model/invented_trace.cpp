#include "tests/model/invented_trace.hpp"

#include <utility>

#include "core/trace/savings.hpp"
#include "tests/support/invented_run.hpp"

namespace clferry::test {

using trace::Action;
using trace::Id;

InventedTrace::InventedTrace(DeviceType type) {
  trace_.status = 0;
  trace_.hashing = Nanos();
  trace_.threads.resize(3);
  trace_.queues.resize(3);
  trace_.names.insert(trace_.names.end(), {"call", "work"});
  trace_.kernels.push_back({.name = 2, .code = 1});
  const DeviceInfo device = inventedDevice();
  trace_.devices.push_back({device.platform.name, device.name, type, type == DeviceType::cpu});
}

trace::Call& InventedTrace::call(trace::Call made, Nanos takes) {
  made.start = now_;
  made.end = now_ += takes;
  if (made.function == 0) made.function = 1;
  made.thread = thread_;
  made.site = site_;
  if (made.device == 0) made.device = 1;
  return trace_.calls.emplace_back(made);
}

std::uint32_t InventedTrace::placeOfName(const std::string& name) {
  if (std::ranges::count(trace_.names, name) == 0) trace_.names.push_back(name);
  return static_cast<std::uint32_t>(std::ranges::find(trace_.names, name) - trace_.names.begin());
}

void InventedTrace::at(int line, const std::string& library) {
  trace::Origin origin{.line = {"script.py", line}, .inPython = true};
  if (!library.empty()) origin.libraries = {{library, "its_function"}};
  site_ = static_cast<std::uint32_t>(trace_.sites.size());
  trace_.sites.push_back({.text = origin.line.text(), .origin = origin});
}

void InventedTrace::onThread(std::uint32_t thread, Nanos time) {
  trace_.wall = std::max(trace_.wall, std::exchange(now_, time));
  thread_ = thread;
}

void InventedTrace::useKernel(const std::string& name, std::uint64_t code, Id program) {
  const trace::Kernel wanted{.name = placeOfName(name), .code = code, .program = program};
  const auto same = std::ranges::find_if(trace_.kernels, [&](const trace::Kernel& kernel) {
    return kernel.name == wanted.name && kernel.code == code && kernel.program == program;
  });
  kernel_ = static_cast<std::uint32_t>(same - trace_.kernels.begin());
  if (same == trace_.kernels.end()) trace_.kernels.push_back(wanted);
}

trace::Call& InventedTrace::callOf(const std::string& function, Action action, Nanos takes) {
  return call({.action = action, .function = placeOfName(function)}, takes);
}

trace::Slice InventedTrace::listOf(const std::vector<Id>& events) {
  const auto first = static_cast<std::uint32_t>(trace_.awaited.size());
  trace_.awaited.insert(trace_.awaited.end(), events.begin(), events.end());
  return {first, static_cast<std::uint32_t>(events.size())};
}

trace::Call& InventedTrace::enqueue(trace::Call made, const Enqueued& how) {
  Nanos ready =
      trace_.queues.at(how.queue).outOfOrder ? now_ : std::max(now_, queueFree_[how.queue]);
  for (const Id event : how.waitList) ready = std::max(ready, eventEnds_[event]);
  const Nanos end = ready + how.delay + how.runs;
  made.stamps = {ready + how.delay, end};
  made.queue = how.queue;
  made.waitList = listOf(how.waitList);
  eventEnds_[made.event = ++ids_] = end;
  queueFree_[how.queue] = std::max(queueFree_[how.queue], end);
  return call(made, made.blocking ? end - now_ : Nanos(1000));
}

Id InventedTrace::allocate(std::uint32_t flags, Nanos takes, Bytes bytes) {
  const auto host = (flags & trace::flag::copyHostPtr) == 0 ? trace::HostMemory::none
                                                            : trace::HostMemory::ordinary;
  return call({.action = Action::allocate,
               .host = host,
               .object = ++ids_,
               .flags = flags,
               .bytes = bytes},
              takes)
      .object;
}

void InventedTrace::release(Id object, Nanos takes) {
  call({.action = Action::release, .object = object, .flags = 1}, takes);
}

trace::Call& InventedTrace::write(Id object, const Enqueued& how, std::uint64_t hash) {
  return enqueue({.action = Action::upload,
                  .host = trace::HostMemory::ordinary,
                  .blocking = true,
                  .object = object,
                  .bytes = frameBytes,
                  .hash = hash},
                 how);
}

trace::Call& InventedTrace::read(Id object, const Enqueued& how, std::uint64_t hash) {
  trace::Call& made = write(object, how, hash);
  made.action = Action::download;
  return made;
}

trace::Call& InventedTrace::launch(const Enqueued& how, const std::vector<Id>& objects) {
  const auto arguments = static_cast<std::uint32_t>(trace_.argumentLists.size());
  auto& list = trace_.argumentLists.emplace_back();
  for (const Id object : objects) list.push_back({trace::Argument::Is::object, object});
  return enqueue(
      {.action = Action::launch, .kernel = kernel_, .arguments = arguments, .range = {1024}}, how);
}

Id InventedTrace::userEvent(Nanos setAt) {
  eventEnds_[++ids_] = setAt;
  trace_.calls.push_back(
      {.start = setAt, .end = setAt, .action = Action::signal, .thread = 2, .event = ids_});
  return ids_;
}

void InventedTrace::finish(std::uint32_t queue) {
  call({.action = Action::wait, .blocking = true, .queue = queue},
       std::max(queueFree_[queue] - now_, Nanos(1000)));
}

void InventedTrace::waitFor(Id event, Action how) {
  const Nanos takes = std::max(eventEnds_[event] - now_, Nanos(1000));
  call(how == Action::idle
           ? trace::Call{.action = how, .event = event}
           : trace::Call{.action = how, .blocking = true, .waitList = listOf({event})},
       takes);
}

trace::Report InventedTrace::report(const RouteTime& timeOf) const {
  trace::Trace whole = trace_;
  whole.wall = std::max(whole.wall, now_);
  for (const auto& [queue, free] : queueFree_) whole.wall = std::max(whole.wall, free);
  std::ranges::stable_sort(whole.calls, {}, &trace::Call::start);
  for (const trace::Need& need : needsOf(whole)) {
    for (const trace::Route& route : need.routes) {
      Case spec = inventedCase(route.key);
      spec.settings.shape = route.shape;
      spec.settings.set(setting::object, route.object).set(setting::frames, route.frames);
      spec.settings.set(setting::hostOffset, route.hostOffset);
      InventedRun run({spec});
      run.steady(0, timeOf(route).count() * static_cast<double>(route.shape.bytes()) / frameBytes);
      addRuns(whole.notes, {std::make_shared<Run>(run.finish().run())});
    }
  }
  return reportOf(whole);
}

std::optional<Millis> savingOf(const trace::Report& report, std::string_view rule) {
  const auto found = std::ranges::find(report.findings, rule, &trace::Finding::rule);
  return found == report.findings.end() ? std::nullopt
                                        : std::optional(found->saving.value_or(Millis()));
}

}  // namespace clferry::test
