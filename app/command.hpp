#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Each NAME_command.cpp declares a command's options and carries it out.
namespace clferry {

enum class Exit : std::uint8_t {
  ok = 0,
  failed = 1,
  badInput = 2,
  noDevice = 3,
  interrupted = 130
};

/// The user's program's own, or as a shell gives it for a signal. `status` is as in `Trace`.
inline Exit exitOfProgram(int status) {
  return static_cast<Exit>(status < 0 ? 128 - status : status);
}

using Words = std::vector<std::string>;
using Word = std::optional<std::string>;

/// What a command draws on.
enum class Screen : std::uint8_t { none, offscreen, display };

/// Both are called once the options have been read, and may throw InputError or NoDeviceError.
struct Command {
  std::function<Exit()> execute;
  /// Called first, before there is a Qt application.
  std::function<Screen()> screen = [] { return Screen::none; };
  /// For a command that starts the user's program: where the words after `--` go, untouched.
  Words* program = nullptr;
};

/// Gives nothing after it has answered --help or --version. Throws InputError.
std::optional<Command> parseCommandLine(int argc, const char* const* argv);

}  // namespace clferry
