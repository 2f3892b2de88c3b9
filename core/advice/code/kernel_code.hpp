#pragma once

#include "core/advice/code/template.hpp"
#include "core/advice/question.hpp"

namespace clferry::advice {

/// A string literal of C++, or of Python.
std::string literalOf(std::string_view text, bool python);

/// Adds what the templates need to build and launch the kernel for frames of any size: its source,
/// the layouts of its two ends, and the lines that make its buffers and set its arguments. Throws
/// InputError if it has too much data to write out.
void addKernelCode(Filling& filling, const TunedKernel& kernel, Shape frame, bool python);

}  // namespace clferry::advice
