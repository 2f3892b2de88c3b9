#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace clferry::advice {

using TemplateFiles = std::map<std::string_view, std::string_view>;

/// The files of resources/programs, the default kernels, and the classes of
/// core/engine/staging, by name, as built.
const TemplateFiles& programTemplates();

struct Filling {
  std::set<std::string_view> facts;
  std::map<std::string_view, std::string> values;
};

/// The file, with each `@NAME@` replaced by its value, and these lines obeyed:
///
///   @if a|b !c      Keeps what follows if a or b is a fact, and c is not.
///   @else
///   @end
///   @include FILE
///
/// A value is never read as a template. Throws std::out_of_range for a missing file or value.
std::string expand(const TemplateFiles& files, std::string_view file, const Filling& filling);

}  // namespace clferry::advice
