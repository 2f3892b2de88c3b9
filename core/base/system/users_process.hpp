#pragma once

#include <atomic>
#include <optional>
#include <string>
#include <vector>

#include "core/base/system/inheritance.hpp"

namespace clferry {

/// The user's program, started as their shell would have: with the signals and descriptors that
/// this process inherited, and none of its own.
class UsersProcess {
 public:
  struct Start {
    std::vector<std::string> command;
    Environment environment;
    std::string folder{};  ///< Empty for the current one.
    bool readsInput = true;
    /// Takes the place of its standard output and error. It then leads a group of its own, apart
    /// from the terminal.
    std::optional<int> output{};
  };

  /// Throws std::system_error if it cannot start.
  explicit UsersProcess(Start start);
  /// Kills it if it is still running.
  ~UsersProcess();
  UsersProcess(const UsersProcess&) = delete;
  UsersProcess& operator=(const UsersProcess&) = delete;

  [[nodiscard]] int id() const { return id_; }
  /// Its exit status, or minus its signal. Any one thread may wait.
  int wait();
  /// Also to its group, if it leads one. Nothing is sent once it has ended.
  void send(int signal) const;

 private:
  int id_ = 0;
  bool leadsGroup_;
  std::atomic<bool> ended_ = false;
};

/// The names of the user's processes that were started with this value in their environment.
std::vector<std::string> programsWithVariable(std::string_view variable, std::string_view value);

/// While it lives, a signal that would end this process does not, and reaches the user's
/// program once. A signal that came ignored stays so. There can be one at a time.
class SignalRelay {
 public:
  SignalRelay();
  ~SignalRelay();
  SignalRelay(const SignalRelay&) = delete;
  SignalRelay& operator=(const SignalRelay&) = delete;

  /// Whether any has come that asks for an end.
  [[nodiscard]] bool interrupted() const;
  /// Whether one was more than a key: a kill, or a terminal that has closed.
  [[nodiscard]] bool terminated() const;
};

}  // namespace clferry
