#pragma once

#include "core/user_kernel/reading/kernel_file.hpp"

namespace clferry::user {

/// What is typed beside a kernel's file, on the command line or in the window. It wins over the
/// file.
struct KernelOptions {
  std::string name{};
  std::vector<std::string> arguments{};  ///< NAME=VALUE
  std::vector<std::string> defines{};    ///< NAME=V,V
  std::vector<std::string> locals{};     ///< WxH
  std::string expect{};
  std::string reference{};
  std::string tolerance{};
  bool roundUp = false;
  bool fixedSize = false;

  /// Throws InputError.
  void applyTo(KernelFile& file) const;
};

}  // namespace clferry::user
