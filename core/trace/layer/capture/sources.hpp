#pragma once

#include <string>

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {

/// A program as one text that builds in any folder: with its headers, and all that was linked.
struct WholeSource {
  std::string text{};
  std::string options{};
  std::string problem{};  ///< Why there is no such text.
};

/// Takes each program's source as it is built. Its headers may be gone by the time of a launch, or
/// the program may be working in another folder.
void followSources(Table& table);

WholeSource wholeSourceOf(cl_program program);

}  // namespace clferry::layer
