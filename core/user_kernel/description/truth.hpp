#pragma once

#include "core/user_kernel/description/description.hpp"

// What a kernel's results are held against.
namespace clferry::user {

inline constexpr std::string_view baselinesResult = "the baseline's result";

inline bool followsBaseline(const Buffer& result, const Description& description) {
  return result.expect == Expect::nothing && description.reference.empty();
}

/// Such as "the expected result".
inline std::string_view truthOf(const Buffer& result, const Description& description) {
  if (followsBaseline(result, description)) return baselinesResult;
  return names("the reference kernel's result", "the frame", "the frame's transpose",
               "the expected result")
      .at(static_cast<std::size_t>(result.expect));
}

}  // namespace clferry::user
