// An OpenCL driver that kills the process that loads it.

#include <csignal>

namespace {

[[gnu::constructor]] void die() { static_cast<void>(std::raise(SIGKILL)); }

}  // namespace
