#pragma once

#include <filesystem>
#include <set>

#include "core/trace/sampling/loaded_modules.hpp"
#include "core/trace/sampling/python_threads.hpp"

namespace clferry::trace {

/// Why some of a program's time has no line.
enum class Hindrance : std::uint8_t { memoryRefused, eventsRefused, unknownPython };

/// One process of the traced program. Of a Python, all threads are sampled. Of any other, the first
/// and those that call OpenCL are, which leaves the driver's own threads in peace.
class WatchedProcess {
 public:
  explicit WatchedProcess(pid_t id);

  void addCaller(pid_t thread);
  /// Adds its threads' stacks. False once it has ended.
  bool look(SampleRecords& records, SampleRecords::Stacks& stacks);
  /// None for a process that never called OpenCL, such as a shell.
  [[nodiscard]] std::set<Hindrance> hindrances() const;

 private:
  struct NativeThread {
    NativeThread(pid_t process, pid_t thread, format::Id its) : probe(process, thread), id(its) {}

    ThreadProbe probe;
    format::Id id;
  };

  void findModules();
  void lookAtNative(SampleRecords& records, SampleRecords::Stacks& stacks);
  format::Id frameOf(const Snapshot& snapshot, SampleRecords& records);

  pid_t id_;
  std::uint64_t watchedSince_ = format::now();
  bool callsOpenCl_ = false;
  std::filesystem::path program_;
  std::optional<LoadedModules> modules_;
  bool modulesAreStale_ = true;
  std::uint64_t modulesDue_ = 0;  ///< They are not read again before this time.
  std::optional<PythonThreads> python_;
  std::vector<pid_t> newThreads_;
  std::map<pid_t, NativeThread> threads_;
  std::set<Hindrance> hindrances_;
};

}  // namespace clferry::trace
