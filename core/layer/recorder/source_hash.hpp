#pragma once

#include <cstdint>
#include <string>

namespace clferry::layer::recorder {

/// A hash of the files that a source includes, and of those that they do, as a build with these
/// options would find them now. 0 if a macro names one, so that they cannot be known.
std::uint64_t hashOfHeaders(const std::string& source, const std::string& options);

}  // namespace clferry::layer::recorder
