#pragma once

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

namespace clferry {

/// To standard error. spdlog's default logger would write into the output of a program that uses
/// the library.
inline spdlog::logger& engineLog() {
  static const auto logger = spdlog::stderr_logger_mt("clferry-engine");
  return *logger;
}

}  // namespace clferry
