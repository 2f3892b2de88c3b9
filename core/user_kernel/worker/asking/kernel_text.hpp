#pragma once

#include <set>

#include "core/user_kernel/description/description.hpp"

namespace clferry::user {

/// What the kernels of a preprocessed source call, by themselves or through other functions.
class KernelText {
 public:
  explicit KernelText(std::string_view source);

  /// In how many dimensions the kernel asks for its place. None if that is no plain number.
  [[nodiscard]] std::optional<std::size_t> dimensionsOf(const std::string& kernel) const;
  /// None unless the kernel reads or writes that image in exactly one way.
  [[nodiscard]] std::optional<ImageAccess> accessOf(const std::string& kernel,
                                                    const Parameter& image) const;
  [[nodiscard]] bool hasUnion() const { return hasUnion_; }

 private:
  using Tokens = std::vector<std::string>;

  /// The first argument of each call that the kernel can reach, of that built-in function.
  [[nodiscard]] std::set<std::string> firstArguments(const std::string& kernel,
                                                     std::string_view function) const;

  std::map<std::string, Tokens> bodies_;  ///< By function.
  bool hasUnion_ = false;
};

}  // namespace clferry::user
