#include "core/user_kernel/worker/asking/kernel_text.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/user_kernel/description/expression.hpp"
#include "core/user_kernel/description/source_text.hpp"

namespace clferry::user {
namespace {

/// The tokens from an opening bracket to the first comma within it, or to its end.
std::string firstArgumentAt(std::span<const std::string> tokens) {
  std::string argument;
  int depth = 0;
  for (const std::string& token : tokens.subspan(1)) {
    if (depth == 0 && (token == "," || token == ")")) break;
    depth += token == "(" ? 1 : token == ")" ? -1 : 0;
    argument += token;
  }
  return argument;
}

}  // namespace

KernelText::KernelText(std::string_view source) {
  Tokens tokens;
  for (const SourceToken& each : tokensOf(source)) tokens.emplace_back(each.text);
  hasUnion_ = std::ranges::count(tokens, "union") > 0;
  std::string function;
  int braces = 0;
  int brackets = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (braces > 0 && !function.empty()) bodies_[function].push_back(token);
    braces += token == "{" ? 1 : token == "}" ? -1 : 0;
    if (braces > 0) continue;
    if (token == ";" || token == "}") function.clear();
    if (token == "(" && brackets++ == 0 && i > 0 && !tokens[i - 1].starts_with("__attribute"))
      function = tokens[i - 1];
    if (token == ")") --brackets;
  }
}

std::set<std::string> KernelText::firstArguments(const std::string& kernel,
                                                 std::string_view function) const {
  std::set<std::string> arguments;
  std::set reached{kernel};
  for (std::vector open{kernel}; !open.empty();) {
    const auto found = bodies_.find(open.back());
    open.pop_back();
    if (found == bodies_.end()) continue;
    const Tokens& body = found->second;
    for (std::size_t i = 0; i + 1 < body.size(); ++i) {
      if (body[i + 1] != "(") continue;
      if (reached.insert(body[i]).second) open.push_back(body[i]);
      // PoCL renames built-in functions with a prefix.
      if (body[i] == function || body[i] == fmt::format("_cl_{}", function))
        arguments.insert(firstArgumentAt(std::span(body).subspan(i + 1)));
    }
  }
  return arguments;
}

std::optional<std::size_t> KernelText::dimensionsOf(const std::string& kernel) const {
  std::set arguments = firstArguments(kernel, "get_global_id");
  arguments.merge(firstArguments(kernel, "get_group_id"));
  std::optional<std::size_t> most;
  try {
    for (const std::string& each : arguments)
      most = std::max(most.value_or(0), countIn(evaluateCount(each, {}, 0)) + 1);
  } catch (const InputError&) {
    return std::nullopt;
  }
  return most;
}

std::optional<ImageAccess> KernelText::accessOf(const std::string& kernel,
                                                const Parameter& image) const {
  // A function that is handed the image may know it by another name.
  std::vector<ImageAccess> byName;
  std::vector<ImageAccess> all;
  for (const ImageAccess access : allOf<ImageAccess>()) {
    const std::set images = firstArguments(
        kernel, fmt::format("{}_image{}", image.readOnly ? "read" : "write", name(access)));
    if (images.contains(image.name)) byName.push_back(access);
    if (!images.empty()) all.push_back(access);
  }
  if (byName.size() == 1) return byName.front();
  return all.size() == 1 ? std::optional(all.front()) : std::nullopt;
}

}  // namespace clferry::user
