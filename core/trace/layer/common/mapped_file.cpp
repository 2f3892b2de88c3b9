#include "core/trace/layer/common/mapped_file.hpp"

#include <array>
#include <csignal>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {
namespace {

constexpr std::uint64_t windowBytes = std::uint64_t{1} << 24;

struct Windows {
  std::array<std::atomic<std::byte*>, format::largestLimit / windowBytes> starts{};
  std::atomic<bool> cut = false;
  struct sigaction programs{};  ///< What SIGBUS did before.
};

/// A page past the end of a file raises SIGBUS. Any other cause is the program's own affair.
void onBusError(int signal, siginfo_t* cause, void* context) {
  auto& windows = shared<Windows>();
  for (std::byte* start : windows.starts) {
    if (start == nullptr || cause->si_code <= 0 ||
        addressOf(cause->si_addr) - addressOf(start) >= windowBytes) {
      continue;
    }
    windows.cut = true;
    constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE;
    if (mmap(start, windowBytes, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED) return;
  }
  const struct sigaction& before = windows.programs;
  if (before.sa_handler == SIG_DFL || before.sa_handler == SIG_IGN ||
      (static_cast<unsigned>(before.sa_flags) & SA_RESETHAND) != 0) {
    // A fault comes again by itself.
    sigaction(signal, &before, nullptr);
    if (cause->si_code <= 0) static_cast<void>(raise(signal));
  } else if ((before.sa_flags & SA_SIGINFO) != 0) {
    before.sa_sigaction(signal, cause, context);
  } else {
    before.sa_handler(signal);
  }
}

/// The program may close any descriptor and use its number again, so none is kept open.
class Reopened {
 public:
  explicit Reopened(const std::string& path)
      : descriptor_(open(path.c_str(), O_RDWR | O_CLOEXEC)) {}  // NOLINT(*-vararg)
  ~Reopened() { close(descriptor_); }
  Reopened(const Reopened&) = delete;
  Reopened& operator=(const Reopened&) = delete;

  int operator()() const { return descriptor_; }
  /// 0 if it could not be opened.
  [[nodiscard]] std::uint64_t identity() const {
    struct stat found{};
    return fstat(descriptor_, &found) == 0 ? found.st_ino : 0;
  }

 private:
  int descriptor_;
};

}  // namespace

MappedFile::MappedFile(std::string path)
    : path_(std::move(path)), identity_(Reopened(path_).identity()) {
  struct sigaction action{};
  action.sa_sigaction = onBusError;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  if (identity_ != 0) sigaction(SIGBUS, &action, &shared<Windows>().programs);
}

// A full disk or a limit on the size of files would otherwise end the program with a signal.
std::span<std::byte> MappedFile::chunkAt(std::uint64_t place) {
  using format::chunkBytes;
  auto& windows = shared<Windows>();
  rlimit allowed{};
  getrlimit(RLIMIT_FSIZE, &allowed);
  const std::uint64_t end = std::min<std::uint64_t>(format::largestLimit, allowed.rlim_cur);
  if (windows.cut || place % chunkBytes != 0 || place >= end || end - place < chunkBytes) return {};
  const Reopened file(path_);
  if (identity_ == 0 || file.identity() != identity_ ||
      posix_fallocate(file(), static_cast<off_t>(place), chunkBytes) != 0) {
    return {};
  }
  auto& window = windows.starts.at(place / windowBytes);
  if (window == nullptr) {
    void* start = mmap(nullptr, windowBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file(),
                       static_cast<off_t>(place - place % windowBytes));
    if (start == MAP_FAILED) return {};
    window = static_cast<std::byte*>(start);
  }
  return {window + place % windowBytes, chunkBytes};
}

}  // namespace clferry::layer
