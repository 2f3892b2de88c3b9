#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/trace/sampling/thread_probe.hpp"

struct Dwfl;

namespace clferry::trace {

/// The modules that another process has loaded, as they were when this was made.
class LoadedModules {
 public:
  struct Frame {
    std::string module;
    std::uint64_t address = 0;  ///< As in format::Frame.
  };
  struct Stack {
    std::vector<Frame> frames;   ///< The innermost first.
    bool leavesModules = false;  ///< It goes on in none of these, so perhaps in a newer one.
  };

  explicit LoadedModules(pid_t process);
  ~LoadedModules();
  Q_DISABLE_COPY_MOVE(LoadedModules)

  /// The addresses of Python's own symbols. Empty if it has no Python.
  [[nodiscard]] std::map<std::string, Address, std::less<>> pythonSymbols() const;
  Stack unwind(const Snapshot& snapshot);

 private:
  struct Unwinding;

  pid_t process_;
  std::unique_ptr<Unwinding> unwinding_;
  std::unique_ptr<Dwfl, void (*)(Dwfl*)> session_;
};

}  // namespace clferry::trace
