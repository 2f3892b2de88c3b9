#pragma once

#include <cstdlib>

namespace clferry::test {

/// Whether a test takes its whole matrix, as under ctest's label `full`, and not a sample of it.
inline bool full() { return std::getenv("CLFERRY_TEST_FULL") != nullptr; }

}  // namespace clferry::test
