#pragma once

#include <array>

#include "core/user_kernel/description/description.hpp"

namespace clferry::user {

/// A change to a kernel's source or launch that should leave its results as they are.
struct Rewrite {
  bool swapsAxes = false;
  bool constants = false;  ///< Integer arguments become constants.
  /// The pixels of each work-item, after any swap. In one dimension, those `down` lie a whole range
  /// apart.
  std::size_t across = 1;
  std::size_t down = 1;
  bool itemForEachElement = false;
  bool regroups = false;           ///< The configuration's local size replaces the kernel's own.
  std::optional<Define> option{};  ///< Another value for a -D among the compiler's options.
  std::array<int, 3> doublings{};  ///< Of the range's sides. A negative one halves.

  [[nodiscard]] bool hasSeveralPixels() const { return across * down > 1; }
};

// A configuration carries its rewrite as one more define, which the compiler never sees. So plans,
// ids and run files need nothing of their own for it.
Configuration withRewrite(Configuration configuration, const Rewrite& rewrite);
Configuration withoutRewrite(Configuration configuration);
std::optional<Rewrite> rewriteOf(const Configuration& configuration);

/// For scripts: "axes-swapped+constants". Rewrites that differ only in their launch have one name.
std::string nameOf(const Rewrite& rewrite);
/// "axes swapped, arguments as constants"
std::string describe(const Rewrite& rewrite, std::size_t dimensions);

}  // namespace clferry::user
