#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/opencl/element.hpp"

// The arithmetic of a description: numbers, names, + - * / %, brackets, min, max, divide_up and
// round_up. As in C, whole numbers divide to a whole number.
namespace clferry::user {

/// What an expression comes to, and the code that works it out again for another frame.
struct Value {
  /// How tightly the code holds together.
  enum class Form : std::uint8_t { sum, product, single, constant };

  Number number = 0;
  bool whole = true;
  std::string cpp;
  std::string python;
  Form form = Form::constant;
};

Value constantOf(Number number, bool whole = true);
/// One that the code has under this name.
Value variableOf(const std::string& name, std::size_t number);
/// The least multiple of `step` that is at least `value`.
Value roundedUp(const Value& value, const Value& step);

using Names = std::map<std::string, Value, std::less<>>;

// These throw InputError.
/// For text that is past the limit of an expression.
void checkLength(std::string_view text);
Value evaluate(std::string_view text, const Names& names);
/// Of expressions with commas between them.
std::vector<Value> evaluateList(std::string_view text, const Names& names);
/// One that must come to a whole number from `least` on.
Value evaluateCount(std::string_view text, const Names& names, Number least = 1);

inline std::size_t countIn(const Value& value) { return static_cast<std::size_t>(value.number); }

}  // namespace clferry::user
