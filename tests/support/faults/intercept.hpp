#pragma once

#define CL_TARGET_OPENCL_VERSION 300  // NOLINT(cppcoreguidelines-macro-usage)

#include <functional>

#include <CL/cl.h>
#include <dlfcn.h>

#include "tests/support/faults/rules.hpp"

namespace clferry::faults {

/// The loader's own function, which this library's `ours` hides.
template <auto ours>
auto real(const char* name) {
  // NOLINTNEXTLINE(*-reinterpret-cast)
  static const auto theirs = reinterpret_cast<decltype(ours)>(dlsym(RTLD_NEXT, name));
  return theirs;
}

/// Makes the call, which is given its words, with the faults that any call can have.
cl_int misbehave(const Call& call, const std::function<cl_int(const Words&)>& make);

/// Lets the milliseconds of this word pass, or seem to.
void letTimePass(const Words& words, std::string_view word);

/// While this is set, every command fails.
void setWrecked(bool wrecked);
bool isWrecked();

/// What the rules say of the device.
const Words& deviceWords();

}  // namespace clferry::faults
