#pragma once

#include "core/lessons/class/hand_in.hpp"

// What can be said of one student's work.
namespace clferry {

Score scoreOf(const HandIn& work);

/// The student's kernel in their latest run.
struct KernelMark {
  HandIn::Time own;
  std::optional<HandIn::Time> rival;  ///< The fastest other case of its job in that run.

  /// Its time over the rival's, which can be compared between machines. None for a wrong kernel.
  [[nodiscard]] std::optional<double> ratio() const;
};

/// Nothing unless the lesson has a kernel, and the student ran it.
std::optional<KernelMark> kernelMarkOf(const HandIn& work);

}  // namespace clferry
