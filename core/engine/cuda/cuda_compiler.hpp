#pragma once

#include <string>
#include <string_view>

namespace clferry::cuda {

/// Builds CUDA C with NVRTC, which is loaded at run time, into code for a card of this
/// architecture, such as 90. `options` has spaces between them. Throws Unsupported without NVRTC.
std::string compile(const std::string& text, std::string_view options, int architecture);

}  // namespace clferry::cuda
