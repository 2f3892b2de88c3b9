#include "core/user_kernel/description/expression.hpp"

#include <cctype>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"
#include "core/base/units.hpp"

namespace clferry::user {
namespace {

using Form = Value::Form;

/// Its code is kept only where it depends on the frame.
Value combined(const Value& result, const Value& left, const Value& right) {
  if (!std::isfinite(static_cast<double>(result.number))) throw InputError("it divides by zero");
  const bool constant = left.form == Form::constant && right.form == Form::constant;
  return constant ? constantOf(result.number, result.whole) : result;
}

Value applied(char sign, const Value& left, const Value& right) {
  const bool whole = left.whole && right.whole;
  const Form form = sign == '+' || sign == '-' ? Form::sum : Form::product;
  const auto code = [&](std::string Value::* text, char between) {
    return fmt::format("{} {} {}", left.form < form ? "(" + left.*text + ")" : left.*text, between,
                       right.form <= form ? "(" + right.*text + ")" : right.*text);
  };
  Value result{0, whole, code(&Value::cpp, sign), code(&Value::python, sign), form};
  switch (sign) {
    case '+': result.number = left.number + right.number; break;
    case '-': result.number = left.number - right.number; break;
    case '*': result.number = left.number * right.number; break;
    case '/':
      result.number = whole ? std::trunc(left.number / right.number) : left.number / right.number;
      if (whole) result.python = "int(" + result.python + ")";
      break;
    default:
      if (!whole) throw InputError("% takes whole numbers");
      result.number = std::fmod(left.number, right.number);
      result.python = fmt::format("int(np.fmod({}, {}))", left.python, right.python);
  }
  return combined(result, left, right);
}

Value called(std::string_view function, const Value& left, const Value& right) {
  const bool whole = left.whole && right.whole;
  Value result{
      0, whole, {}, fmt::format("{}({}, {})", function, left.python, right.python), Form::single};
  if (function == "min" || function == "max") {
    result.number = function == "min" ? std::min(left.number, right.number)
                                      : std::max(left.number, right.number);
    result.cpp = fmt::format("std::{}<{}>({}, {})", function, whole ? "long long" : "double",
                             left.cpp, right.cpp);
    return combined(result, left, right);
  }
  if (function != "divide_up" && function != "round_up") {
    throw InputError(fmt::format(
        "there is no function '{}'; choose from min, max, divide_up and round_up", function));
  }
  if (!whole || left.number < 0)
    throw InputError(fmt::format("{} takes whole numbers from 0 on", function));
  const bool rounds = function == "round_up";
  result.number = std::ceil(left.number / right.number) * (rounds ? right.number : 1);
  result.cpp = fmt::format("{}({}, {})", rounds ? "roundUp" : "divideUp", left.cpp, right.cpp);
  return combined(result, left, right);
}

// NOLINTBEGIN(misc-no-recursion): brackets nest, up to `deepest`.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Names& names) : rest_(text), names_(&names) {}

  std::vector<Value> list() {
    std::vector values{sum()};
    while (take(",") != 0) values.push_back(sum());
    if (!rest_.empty()) throw InputError(fmt::format("'{}' is left over", rest_));
    return values;
  }

 private:
  static constexpr int deepest = 64;

  /// The next character, if it is one of these.
  char take(std::string_view choices) {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    if (rest_.empty() || choices.find(rest_.front()) == std::string_view::npos) return 0;
    return std::exchange(rest_, rest_.substr(1)).front();
  }

  void expect(char wanted) {
    if (take({&wanted, 1}) == 0) throw InputError(fmt::format("a '{}' is missing", wanted));
  }

  Value sum() {
    Value value = product();
    while (const char sign = take("+-")) value = applied(sign, value, product());
    return value;
  }

  Value product() {
    Value value = nested();
    while (const char sign = take("*/%")) value = applied(sign, value, nested());
    return value;
  }

  Value nested() {
    if (++depth_ > deepest) throw InputError("it is nested too deeply");
    Value value = single();
    --depth_;
    return value;
  }

  Value single() {
    if (const char sign = take("+-")) return applied(sign, constantOf(0), nested());
    if (take("(") != 0) {
      Value value = sum();
      expect(')');
      return value;
    }
    const std::string_view name = word();
    if (name.empty()) throw InputError("a number or a name is missing");
    if (name.find_first_of("0123456789.") == 0) return literal(name);
    if (take("(") != 0) {
      const Value left = sum();
      expect(',');
      const Value right = sum();
      expect(')');
      return called(name, left, right);
    }
    if (const auto found = names_->find(name); found != names_->end()) return found->second;
    throw InputError(fmt::format("'{}' has no value here{}{}", name,
                                 names_->empty() ? "" : "; the names are ",
                                 fmt::join(std::views::keys(*names_), ", ")));
  }

  std::string_view word() {
    const bool number = rest_.find_first_of("0123456789.") == 0 && !rest_.starts_with("0x");
    std::size_t end = 0;
    for (; end < rest_.size(); ++end) {
      const auto letter = static_cast<unsigned char>(rest_[end]);
      const bool exponent =
          number && (letter == '+' || letter == '-') && std::tolower(rest_[end - 1]) == 'e';
      if (std::isalnum(letter) == 0 && letter != '_' && letter != '.' && !exponent) break;
    }
    return std::exchange(rest_, rest_.substr(end)).substr(0, end);
  }

  /// As C spells it, so a suffix may follow.
  static Value literal(std::string_view text) {
    std::uint64_t whole = 0;
    const bool hex = text.starts_with("0x");
    const auto digits = text.substr(0, text.find_last_not_of("uUlL") + 1).substr(hex ? 2 : 0);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), whole, hex ? 16 : 10);
    if (error == std::errc{} && end == digits.end()) return constantOf(whole);
    const auto fraction = parseNumber(text.substr(0, text.find_last_not_of("fF") + 1), 0.0,
                                      std::numeric_limits<double>::max());
    if (!fraction) throw InputError(fmt::format("'{}' is not a number", text));
    return constantOf(*fraction, false);
  }

  std::string_view rest_;
  const Names* names_;
  int depth_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

Value constantOf(Number number, bool whole) {
  const std::string text = formatScalar(whole ? Scalar::i64 : Scalar::f64, number);
  return {number, whole, text, text, Form::constant};
}

Value variableOf(const std::string& name, std::size_t number) {
  return {static_cast<Number>(number), true, name, name, Form::single};
}

Value roundedUp(const Value& value, const Value& step) {
  return step.number == 1 ? value : called("round_up", value, step);
}

void checkLength(std::string_view text) {
  constexpr std::size_t longest = 2'000;
  if (text.size() <= longest) return;
  throw InputError(fmt::format("'{}…' is over the limit of {} characters; shorten it",
                               text.substr(0, 40), formatCount(longest)));
}

std::vector<Value> evaluateList(std::string_view text, const Names& names) {
  checkLength(text);
  try {
    return ExpressionParser(text, names).list();
  } catch (const InputError& error) {
    throw InputError(fmt::format("cannot work out '{}': {}", text.substr(0, 200), error.what()));
  }
}

Value evaluate(std::string_view text, const Names& names) {
  const std::vector values = evaluateList(text, names);
  if (values.size() > 1) throw InputError(fmt::format("'{}' is a list; give one value", text));
  return values.front();
}

Value evaluateCount(std::string_view text, const Names& names, Number least) {
  constexpr Number most = std::uint64_t{1} << 40;
  Value value = evaluate(text, names);
  if (value.whole && value.number >= least && value.number <= most) return value;
  throw InputError(fmt::format("'{}' comes to {}, and must be a whole number from {:.0f} to 2^40",
                               text, constantOf(value.number, value.whole).cpp, least));
}

}  // namespace clferry::user
