#include "core/user_kernel/description/several_pixels.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/rewriting.hpp"
#include "core/user_kernel/description/source_text.hpp"

namespace clferry::user {
namespace {

bool sharesNoBuffer(const Launch& launch) {
  std::set<std::string> seen;
  return std::ranges::all_of(launch.arguments, [&](const Argument& each) {
    return each.parameter.kind != ArgumentKind::buffer || seen.insert(each.value).second;
  });
}

/// With `restrict` where it is true, so that the compiler may read all pixels before it writes one.
std::string parametersOf(const SourceText& text, const KernelDefinition& kernel, bool distinct) {
  const std::string written(text.between(kernel.name + 1, kernel.lastBracket));
  SourceText list(written);
  for (std::size_t i = 0; distinct && i < list.tokens().size(); ++i) {
    if (list.word(i) == "*" && (list.word(i + 2) == "," || list.word(i + 2) == ")"))
      list.replace(i + 1, i + 1, "restrict " + std::string(list.word(i + 1)));
  }
  return list.changed();
}

void passPlaceTo(const KernelDefinition& kernel, SourceText& text, const Rewrite& rewrite,
                 std::size_t dimensions) {
  const std::array factors{dimensions == 1 ? rewrite.across * rewrite.down : rewrite.across,
                           dimensions == 1 ? 1 : rewrite.down};
  for (std::size_t i = kernel.body; i < kernel.end; ++i) {
    if (!text.word(i).starts_with("get_global_")) continue;
    const std::string_view axis = text.word(i + 2);
    if (text.word(i + 3) != ")" || (axis != "0" && axis != "1" && axis != "2"))
      throw Unsupported("it asks for its place in a dimension that is no plain number");
    const std::size_t dimension = axis == "0" ? 0 : 1;
    if (axis == "2" || factors.at(dimension) == 1) continue;
    if (text.word(i) == "get_global_id") text.replace(i, i + 3, dimension == 0 ? "own_x" : "own_y");
    if (text.word(i) == "get_global_size")
      text.replace(i, i + 3,
                   fmt::format("({} * {})", text.between(i, i + 3), factors.at(dimension)));
  }
}

/// The places that the function is given, each with its loop.
struct Loops {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::string heads;
  std::string indent = "  ";

  void add(std::string_view counter, std::size_t count) {
    if (count <= 8) heads += "#pragma unroll\n";
    heads += fmt::format("{0}for (int {1} = 0; {1} < {2}; ++{1})\n", indent, counter, count);
    indent += "  ";
  }
};

Loops loopsFor(const Rewrite& rewrite, std::size_t dimensions) {
  Loops loops;
  if (rewrite.down > 1) loops.add("step_y", rewrite.down);
  if (rewrite.across > 1) loops.add("step_x", rewrite.across);
  const bool apart = dimensions == 1 && rewrite.down > 1;
  if (rewrite.across > 1 || apart) {
    const std::string item =
        apart ? "(get_global_id(0) + step_y * get_global_size(0))" : "get_global_id(0)";
    loops.parameters.emplace_back("size_t own_x");
    loops.arguments.push_back(
        rewrite.across > 1 ? fmt::format("{} * {} + step_x", item, rewrite.across) : item);
  }
  if (rewrite.down > 1 && !apart) {
    loops.parameters.emplace_back("size_t own_y");
    loops.arguments.push_back(fmt::format("get_global_id(1) * {} + step_y", rewrite.down));
  }
  return loops;
}

}  // namespace

void checkAlone(const Launch& launch, const Description& description) {
  if (knowsItsGroup(launch, description))
    throw Unsupported("it is not safe with barriers, local memory or the ids of a group");
  if (!launch.offset.empty()) throw Unsupported("the launch has an offset");
  const SourceText text(description.source);
  for (std::size_t i = 0; i < text.tokens().size(); ++i) {
    if (text.word(i).starts_with("get_global_") && !text.isInAKernel(i))
      throw Unsupported("a macro or another function asks for the work-item's place");
  }
}

std::string withSeveralPixels(const Launch& launch, const Description& description,
                              const Rewrite& rewrite) {
  SourceText text(description.source);
  const Loops loops = loopsFor(rewrite, launch.range.size());
  std::vector<std::string> names(launch.arguments.size());
  std::ranges::transform(launch.arguments, names.begin(),
                         [](const Argument& each) { return each.parameter.name; });
  for (const KernelDefinition& kernel : text.definitionsOf(launch.kernel)) {
    text.replace(kernel.start, kernel.name + 1,
                 fmt::format("__attribute__((always_inline))\nvoid {}_pixel({},\n    ",
                             launch.kernel, fmt::join(loops.parameters, ", ")));
    passPlaceTo(kernel, text, rewrite, launch.range.size());
    text.insertAfter(
        kernel.end,
        fmt::format("\n\n{0}{1} {{\n{2}{3}{4}_pixel({5},\n{3}    {6});\n}}",
                    text.between(kernel.start, kernel.name),
                    parametersOf(text, kernel, sharesNoBuffer(launch)), loops.heads, loops.indent,
                    launch.kernel, fmt::join(loops.arguments, ", "), fmt::join(names, ", ")));
  }
  return text.changed();
}

}  // namespace clferry::user
