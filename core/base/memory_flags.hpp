#pragma once

#include <cstdint>
#include <string>

// OpenCL's bits in words, as "READ_ONLY | USE_HOST_PTR", with `prefix` before each.
namespace clferry {

std::string describeMemoryFlags(std::uint64_t flags, std::string_view prefix = {});
std::string describeMapFlags(std::uint64_t flags, std::string_view prefix = {});

}  // namespace clferry
