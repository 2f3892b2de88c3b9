#include "core/user_kernel/description/rewrite.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry::user {
namespace {

constexpr std::string_view rewriteDefine = "clferry_rewrite";

}  // namespace

Configuration withRewrite(Configuration configuration, const Rewrite& rewrite) {
  configuration = withoutRewrite(std::move(configuration));
  const Define option = rewrite.option.value_or(Define());
  configuration.defines.push_back(
      {std::string(rewriteDefine),
       fmt::format("{:d} {:d} {} {} {:d} {:d} {} {} {}", rewrite.swapsAxes, rewrite.constants,
                   rewrite.across, rewrite.down, rewrite.itemForEachElement, rewrite.regroups,
                   fmt::join(rewrite.doublings, " "), option.name, option.value)});
  return configuration;
}

Configuration withoutRewrite(Configuration configuration) {
  std::erase_if(configuration.defines, [](auto& each) { return each.name == rewriteDefine; });
  return configuration;
}

std::optional<Rewrite> rewriteOf(const Configuration& configuration) {
  const auto found = std::ranges::find(configuration.defines, rewriteDefine, &Define::name);
  if (found == configuration.defines.end()) return std::nullopt;
  Rewrite rewrite;
  std::istringstream words(found->value);
  words >> rewrite.swapsAxes >> rewrite.constants >> rewrite.across >> rewrite.down >>
      rewrite.itemForEachElement >> rewrite.regroups;
  for (int& each : rewrite.doublings) words >> each;
  if (Define option; words >> option.name >> option.value) rewrite.option = option;
  return rewrite;
}

std::string nameOf(const Rewrite& rewrite) {
  std::vector<std::string> parts;
  if (rewrite.swapsAxes) parts.emplace_back("axes-swapped");
  if (rewrite.constants) parts.emplace_back("constants");
  if (rewrite.itemForEachElement) parts.emplace_back("item-for-each-element");
  if (rewrite.hasSeveralPixels())
    parts.push_back(fmt::format("pixels-{}x{}", rewrite.across, rewrite.down));
  if (rewrite.option) parts.push_back(rewrite.option->name + '=' + rewrite.option->value);
  if (parts.empty()) return rewrite.doublings == std::array<int, 3>() ? "launch" : "range";
  return fmt::to_string(fmt::join(parts, "+"));
}

std::string describe(const Rewrite& rewrite, std::size_t dimensions) {
  std::vector<std::string> parts;
  if (rewrite.swapsAxes) parts.emplace_back("axes swapped");
  if (rewrite.constants) parts.emplace_back("arguments as constants");
  if (rewrite.itemForEachElement) parts.emplace_back("a work-item for each element");
  if (rewrite.across > 1 && rewrite.down > 1) {
    parts.push_back(fmt::format("{}×{} pixels an item", rewrite.across, rewrite.down));
  } else if (rewrite.hasSeveralPixels()) {
    const bool rows = dimensions > 1 && rewrite.down > 1;
    parts.push_back(
        fmt::format("{} {} an item", rewrite.across * rewrite.down, rows ? "rows" : "pixels"));
  }
  if (rewrite.option) parts.push_back("-D" + rewrite.option->name + '=' + rewrite.option->value);
  if (parts.empty())
    return rewrite.doublings == std::array<int, 3>() ? "another launch" : "another range";
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace clferry::user
