#include "core/base/system/users_process.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/system/signals.hpp"

namespace clferry {
namespace {

// NOLINTBEGIN(*-non-const-global-variables): a signal handler can reach nothing else.
std::atomic<pid_t> relayTarget = 0;
std::atomic<bool> relayedKey = false;
std::atomic<bool> relayedKill = false;
// NOLINTEND(*-non-const-global-variables)

void relay(int signal, siginfo_t* origin, void*) {
  const int error = errno;
  const bool key = signal == SIGINT || signal == SIGQUIT;
  if (key) relayedKey = true;
  if (signal == SIGTERM || signal == SIGHUP) relayedKill = true;
  // The terminal gives its keys to the program too.
  const pid_t target = relayTarget;
  if (target > 0 && (!key || origin->si_code != SI_KERNEL)) kill(target, signal);
  errno = error;
}

void setRelayedSignals(const struct sigaction& action) {
  std::vector signals{SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM};
  for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal) signals.push_back(signal);
  for (const int signal : signals) {
    if (!isIgnored(signal)) sigaction(signal, &action, nullptr);
  }
}

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

// NOLINTBEGIN(*-vararg)

/// It runs between fork and exec, so it allocates nothing.
bool prepareChild(const UsersProcess::Start& start, const Inheritance& owed,
                  const std::set<int>& descriptors) {
  for (const int each : descriptors) {
    if (!owed.descriptors.contains(each)) fcntl(each, F_SETFD, FD_CLOEXEC);
  }
  if (!start.readsInput && dup2(::open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0) {
    return false;
  }
  if (start.output) {
    setsid();
    dup2(*start.output, STDOUT_FILENO);
    dup2(*start.output, STDERR_FILENO);
  }
  for (int each = 1; each < NSIG; ++each) {
    static_cast<void>(std::signal(each, sigismember(&owed.ignored, each) == 1 ? SIG_IGN : SIG_DFL));
  }
  pthread_sigmask(SIG_SETMASK, &owed.blocked, nullptr);
  return start.folder.empty() || chdir(start.folder.c_str()) == 0;
}

// NOLINTEND(*-vararg)

}  // namespace

UsersProcess::UsersProcess(Start start) : leadsGroup_(start.output.has_value()) {
  std::vector<std::string> variables;
  variables.reserve(start.environment.size());
  for (const auto& [variable, value] : start.environment) {
    variables.emplace_back(variable).append("=").append(value);
  }
  const std::vector<char*> arguments = pointersTo(start.command);
  const std::vector<char*> environment = pointersTo(variables);
  const Inheritance owed = inheritance();
  const std::set<int> descriptors = openDescriptors();
  // Were it ignored, the system would keep no exit status.
  if (sigismember(&owed.ignored, SIGCHLD) == 1) static_cast<void>(std::signal(SIGCHLD, SIG_DFL));

  // The child sends its error through this, or closes it by starting the program.
  std::array<int, 2> errors{};
  if (pipe2(errors.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category());
  sigset_t all{};
  sigset_t before{};
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  id_ = fork();
  if (id_ == 0) {
    if (prepareChild(start, owed, descriptors)) {
      execvpe(arguments.front(), arguments.data(), environment.data());
    }
    const int cause = errno;
    _exit(write(errors[1], &cause, sizeof cause) > 0 ? 127 : 126);
  }
  int error = id_ < 0 ? errno : 0;
  close(errors[1]);
  if (id_ > 0 && read(errors[0], &error, sizeof error) > 0) waitpid(id_, nullptr, 0);
  close(errors[0]);
  if (error == 0) relayTarget = id_;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

UsersProcess::~UsersProcess() {
  send(SIGKILL);
  wait();
  waitpid(id_, nullptr, 0);
}

// The process is left uncollected, so that its number is nobody else's while signals may be sent.
int UsersProcess::wait() {
  siginfo_t end{};
  while (waitid(P_PID, static_cast<id_t>(id_), &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  ended_ = true;
  pid_t own = id_;
  relayTarget.compare_exchange_strong(own, 0);
  return end.si_code == CLD_EXITED ? end.si_status : -end.si_status;
}

void UsersProcess::send(int signal) const {
  if (!ended_) kill(leadsGroup_ ? -id_ : id_, signal);
}

std::vector<std::string> programsWithVariable(std::string_view variable, std::string_view value) {
  const std::string wanted = std::string(variable).append("=").append(value);
  std::vector<std::string> names;
  std::error_code unlisted;
  for (const auto& process : std::filesystem::directory_iterator("/proc", unlisted)) {
    std::ifstream environment(process.path() / "environ");
    for (std::string entry; std::getline(environment, entry, '\0');) {
      if (entry == wanted)
        std::getline(std::ifstream(process.path() / "comm"), names.emplace_back());
    }
  }
  return names;
}

SignalRelay::SignalRelay() {
  relayedKey = false;
  relayedKill = false;
  struct sigaction action{};
  action.sa_sigaction = relay;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  setRelayedSignals(action);
}

SignalRelay::~SignalRelay() {
  struct sigaction action{};
  action.sa_handler = SIG_DFL;
  setRelayedSignals(action);
}

bool SignalRelay::interrupted() const { return relayedKey || relayedKill; }

bool SignalRelay::terminated() const { return relayedKill; }

}  // namespace clferry
