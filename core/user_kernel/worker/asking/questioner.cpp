#include "core/user_kernel/worker/asking/questioner.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry::user {
namespace {

/// The fields of a larger struct are not looked for.
constexpr std::size_t largestStruct = 4096;

/// "undef", of a line such as "# undef A". Empty for a line of code.
std::string directiveIn(const std::string& line) {
  const auto mark = line.find_first_not_of(" \t");
  if (mark == std::string::npos || line[mark] != '#') return {};
  const auto start = std::min(line.find_first_not_of(" \t", mark + 1), line.size());
  return line.substr(start, line.find_first_not_of("abcdefghijklmnopqrstuvwxyz", start) - start);
}

/// From a struct whose every number was given 1.1, and one whose every number was given −1.
std::vector<StructField> fieldsIn(std::span<const std::byte> ones,
                                  std::span<const std::byte> negative) {
  std::vector<StructField> fields;
  for (std::size_t at = 0; at < ones.size();) {
    const auto holds = [&](Scalar scalar) {
      const std::size_t size = bytesOf(scalar);
      if (at + size > ones.size()) return false;
      const Number one = readScalar(scalar, ones.subspan(at), 0);
      if (isFloat(scalar))
        return one == (scalar == Scalar::f16 ? 0x1.198p0F : 1.1F) &&
               readScalar(scalar, negative.subspan(at), 0) == -1;
      return one == 1 &&
             std::cmp_equal(std::ranges::count(negative.subspan(at, size), std::byte{0xff}), size);
    };
    // Signed integers hold both numbers in the same bits.
    using enum Scalar;
    constexpr std::array widestFirst{f64, u64, f32, u32, f16, u16, u8};
    const auto* found = std::ranges::find_if(widestFirst, holds);
    const bool padding = ones[at] == std::byte{} && negative[at] == std::byte{};
    const Scalar scalar = found == widestFirst.end() ? u8 : *found;
    if (found != widestFirst.end() || !padding) fields.push_back({at, scalar});
    at += bytesOf(scalar);
  }
  return fields;
}

}  // namespace

// OpenCL has no call for it. So the whole source is a macro's argument, which is expanded, made a
// string, and printed in the log by an assertion that fails.
std::string Questioner::preprocessed() const {
  constexpr std::string_view opening = "clferry_opening";
  std::string quoted = R"(#define clferry_string(...) #__VA_ARGS__
#define clferry_expanded(...) clferry_string(__VA_ARGS__)
_Static_assert(0, "clferry_" "opening " clferry_expanded(
)";
  std::istringstream lines(source_);
  for (std::string line; std::getline(lines, line);) {
    const std::string directive = directiveIn(line);
    // An argument cannot have these, and it is expanded with the macros that stand at its end.
    if (directive == "pragma" || directive == "include" || directive == "line") continue;
    quoted += directive == "undef" ? ")\n" + line + "\n\" \" clferry_expanded(\n" : line + '\n';
  }
  const std::string log = compile(*device_, quoted + "\n));\n", options_).failure;
  const auto start = log.find(opening);
  if (start == std::string::npos) return source_;
  // Older compilers print it as a literal.
  const bool escaped = start > 0 && log[start - 1] == '"';
  std::string text;
  for (auto at = start + opening.size(); at < log.size() && log[at] != '\n'; ++at)
    text += escaped && log[at] == '\\' ? log[++at] : log[at];
  return text;
}

bool Questioner::sameType(const std::string& one, const std::string& other) const {
  const auto twice = fmt::format("\nvoid clferry_f({});\nvoid clferry_f({});\n", one, other);
  return compile(*device_, source_ + twice, options_).failure.empty();
}

std::optional<Questioner::Answer> Questioner::ask(const std::string& added) const {
  const Build build = compile(*device_, source_ + added, options_);
  if (!build.failure.empty()) return std::nullopt;
  Answer answer{{}, std::vector<std::byte>(2 * largestStruct)};
  const cl::Buffer sizes(device_->context(), CL_MEM_WRITE_ONLY, sizeof answer.sizes);
  const cl::Buffer bytes(device_->context(), CL_MEM_WRITE_ONLY, answer.bytes.size());
  cl::Kernel kernel(build.program, "clferry_ask");
  kernel.setArg(0, sizes);
  kernel.setArg(1, bytes);
  const cl::CommandQueue& queue = device_->queue();
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1);
  queue.enqueueReadBuffer(sizes, CL_TRUE, 0, sizeof answer.sizes, answer.sizes.data());
  queue.enqueueReadBuffer(bytes, CL_TRUE, 0, answer.bytes.size(), answer.bytes.data());
  return answer;
}

// How the type holds 1 and −2 / 4 differs for every scalar.
std::optional<Element> Questioner::elementOfType(const std::string& typeName) const {
  const auto answer = ask(fmt::format(R"(
kernel void clferry_ask(global uint* clferry_sizes, global {0}* clferry_values) {{
  clferry_sizes[0] = sizeof({0});
  clferry_sizes[1] = vec_step({0});
  clferry_values[0] = ({0})(1);
  clferry_values[1] = ({0})(-2) / ({0})(4);
}})",
                                      typeName));
  if (!answer) return std::nullopt;
  const auto& [sizes, values] = *answer;
  for (const Scalar scalar : allOf<Scalar>()) {
    const Element element{scalar, sizes[1]};
    if (element.bytes() != sizes[0] || readScalar(scalar, values, 0) != 1) continue;
    const bool isUnsigned = name(scalar).starts_with('u');
    if (isUnsigned == (readScalar(scalar, values, element.lanes) > 0)) return element;
  }
  return std::nullopt;
}

// A flat list fills a struct's numbers in turn, however they nest, and a constant's padding is
// zero. The volatile index keeps the compiler from treating that padding as undefined.
std::optional<StructLayout> Questioner::structureOfType(const std::string& typeName) const {
  const auto listOf = [](std::string_view number) {
    return fmt::to_string(fmt::join(std::vector(largestStruct, number), ","));
  };
  const auto answer = ask(fmt::format(R"(
constant {0} clferry_ones = {{{1}}}, clferry_negative = {{{2}}};
kernel void clferry_ask(global uint* clferry_sizes, global uchar* clferry_bytes) {{
  clferry_sizes[0] = sizeof({0});
  for (volatile uint clferry_i = 0; clferry_i < sizeof({0}) && clferry_i < {3}; ++clferry_i) {{
    clferry_bytes[clferry_i] = ((constant uchar*)&clferry_ones)[clferry_i];
    clferry_bytes[clferry_i + {3}] = ((constant uchar*)&clferry_negative)[clferry_i];
  }}
}})",
                                      typeName, listOf("1.1f"), listOf("-1"), largestStruct));
  if (!answer || answer->sizes[0] == 0) return std::nullopt;
  const std::size_t size = answer->sizes[0];
  if (size > largestStruct) return StructLayout{size};
  const std::span bytes(answer->bytes);
  return StructLayout{size, fieldsIn(bytes.first(size), bytes.subspan(largestStruct, size))};
}

Parameter Questioner::valueOfType(const std::string& typeName, bool mayBeUnion) const {
  Parameter value{.name{}, .type = elementOfType(typeName)};
  // vec_step counts a vector of three as four.
  if (value.type && value.type->lanes == 4 &&
      sameType(typeName, describe(Element{value.type->scalar, 3})))
    value.type->lanes = 3;
  if (value.type) return value;
  if (sameType(typeName, "sampler_t")) return {{}, ArgumentKind::sampler};
  value.structure = structureOfType(typeName);
  if (value.structure && mayBeUnion) value.structure->fields.clear();
  return value;
}

}  // namespace clferry::user
