#pragma once

#include <functional>

#include "core/trace/traced_program.hpp"

namespace clferry::trace {

/// The absolute name of the file behind any links. Throws InputError if it cannot hold a trace.
QString tracePathOf(const QString& file);

/// Makes the launch's trace file and calls `start`. If either throws, an older file is put back.
void withNewTrace(const Launch& launch, const std::function<void()>& start);

}  // namespace clferry::trace
