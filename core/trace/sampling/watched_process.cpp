#include "core/trace/sampling/watched_process.hpp"

#include <cerrno>

#include "core/trace/lines/owners.hpp"

namespace clferry::trace {
namespace {

#ifdef __x86_64__
constexpr std::size_t mostNativeThreads = 16;
#else
constexpr std::size_t mostNativeThreads = 0;
#endif

/// Where it may be read, this address is only a bad one.
bool mayRead(pid_t process) {
  return ProcessMemory(process).at(1).has_value() || errno == EFAULT || errno == ESRCH;
}

}  // namespace

WatchedProcess::WatchedProcess(pid_t id) : id_(id) {}

void WatchedProcess::addCaller(pid_t thread) {
  modulesAreStale_ = modulesAreStale_ || !callsOpenCl_;
  callsOpenCl_ = true;
  newThreads_.push_back(thread);
}

std::set<Hindrance> WatchedProcess::hindrances() const {
  return callsOpenCl_ ? hindrances_ : std::set<Hindrance>();
}

void WatchedProcess::findModules() {
  const std::uint64_t start = format::now();
  const auto symbols = modules_.emplace(id_).pythonSymbols();
  const auto find = [&](const char* name) {
    const auto found = symbols.find(name);
    return found == symbols.end() ? 0 : found->second;
  };
  if (const auto layout = python::layoutOf(find, ProcessMemory(id_))) {
    python_.emplace(id_, *layout);
    modules_.reset();
    threads_.clear();
    hindrances_.clear();
  } else if (find("Py_IsInitialized") != 0 && callsOpenCl_) {
    hindrances_.insert(Hindrance::unknownPython);
  }
  modulesAreStale_ = false;
  // Code that lies in no module would have them read for ever, which slows the program's own maps.
  modulesDue_ = start + std::max(10 * (format::now() - start), (start - watchedSince_) / 20);
}

bool WatchedProcess::look(SampleRecords& records, SampleRecords::Stacks& stacks) {
  std::error_code error;
  auto program = std::filesystem::read_symlink("/proc/" + std::to_string(id_) + "/exe", error);
  if (error == std::errc::no_such_file_or_directory || error == std::errc::no_such_process)
    return false;
  if (error || (program != program_ && !mayRead(id_))) {
    hindrances_ = {Hindrance::memoryRefused};
    return true;
  }
  if (program != program_ || (python_ && !python_->look(records, stacks))) {
    program_ = std::move(program);
    python_.reset();
    threads_.clear();
    hindrances_.clear();
    newThreads_.push_back(id_);
    findModules();
  }
  if (!python_ && modulesAreStale_ && format::now() >= modulesDue_) findModules();
  if (!python_) lookAtNative(records, stacks);
  newThreads_.clear();
  return true;
}

void WatchedProcess::lookAtNative(SampleRecords& records, SampleRecords::Stacks& stacks) {
  for (const pid_t thread : newThreads_) {
    if (threads_.size() >= mostNativeThreads) break;
    const ThreadProbe& probe =
        threads_.try_emplace(thread, id_, thread, records.newId()).first->second.probe;
    if (thread == id_ && !probe.hasEnded() && !probe.seesRunning())
      hindrances_.insert(Hindrance::eventsRefused);
  }
  for (auto& [number, thread] : threads_) {
    if (const auto snapshot = thread.probe.look()) stacks[thread.id] = frameOf(*snapshot, records);
  }
  std::erase_if(threads_, [](const auto& each) { return each.second.probe.hasEnded(); });
}

// Only the way into an installed library is of use, and each frame will cost a search for its name.
format::Id WatchedProcess::frameOf(const Snapshot& snapshot, SampleRecords& records) {
  const LoadedModules::Stack stack = modules_->unwind(snapshot);
  modulesAreStale_ = modulesAreStale_ || stack.leavesModules;
  format::Id caller = 0;
  for (auto frame = stack.frames.rbegin(); frame != stack.frames.rend(); ++frame) {
    if (caller != 0 && frame->module == std::prev(frame)->module && isInstalled(frame->module))
      continue;
    caller = records.frame(format::Frame{
        .address = frame->address, .caller = caller, .module = records.text(frame->module)});
  }
  return caller;
}

}  // namespace clferry::trace
