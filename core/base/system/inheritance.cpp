#include "core/base/system/inheritance.hpp"

#include <filesystem>
#include <optional>
#include <string_view>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/system/signals.hpp"

namespace clferry {
namespace {

/// The archive's launcher keeps each variable that it changes under this prefix: as "=VALUE", or
/// empty if it was not set.
constexpr std::string_view outerPrefix = "CLFERRY_OUTER_";

Environment usersEnvironment() {
  Environment variables;
  Environment outer;
  for (char* const* entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const auto sign = text.find('=');
    if (sign == std::string_view::npos) continue;
    const bool kept = text.starts_with(outerPrefix);
    const auto variable = text.substr(0, sign).substr(kept ? outerPrefix.size() : 0);
    (kept ? outer : variables).emplace(variable, text.substr(sign + 1));
  }
  for (const auto& [variable, value] : outer) {
    variables.erase(variable);
    if (!value.empty()) variables[variable] = value.substr(1);
  }
  return variables;
}

Inheritance presentState() {
  Inheritance state{usersEnvironment(), openDescriptors()};
  pthread_sigmask(SIG_BLOCK, nullptr, &state.blocked);
  sigemptyset(&state.ignored);
  for (int signal = 1; signal < NSIG; ++signal) {
    if (isIgnored(signal)) sigaddset(&state.ignored, signal);
  }
  return state;
}

std::optional<Inheritance>& rememberedState() {
  static std::optional<Inheritance> state;
  return state;
}

}  // namespace

void rememberInheritance() { rememberedState() = presentState(); }

Inheritance inheritance() { return rememberedState() ? *rememberedState() : presentState(); }

std::set<int> openDescriptors() {
  std::set<int> found{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO};
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd", unlisted)) {
    found.insert(std::stoi(entry.path().filename()));
  }
  // The listing had one of its own.
  std::erase_if(found, [](int each) { return fcntl(each, F_GETFD) < 0; });  // NOLINT(*-vararg)
  return found;
}

}  // namespace clferry
