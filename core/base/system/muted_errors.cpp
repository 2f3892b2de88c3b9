#include "core/base/system/muted_errors.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace clferry {

MutedErrors::MutedErrors() : original_(dup(STDERR_FILENO)) {
  const int nowhere = ::open("/dev/null", O_WRONLY);  // NOLINT(*-vararg)
  dup2(nowhere, STDERR_FILENO);
  close(nowhere);
}

MutedErrors::~MutedErrors() {
  dup2(original_, STDERR_FILENO);
  close(original_);
}

}  // namespace clferry
