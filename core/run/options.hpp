#pragma once

#include <map>
#include <string>
#include <variant>

#include "core/base/errors.hpp"
#include "core/run/plan.hpp"

// A request as people type it: on the command line, in the window, or in a lesson file.
namespace clferry {

enum class FrameOption : std::uint8_t { size, pixel };
enum class RunOption : std::uint8_t { iterations, timeout };
using Option = std::variant<FrameOption, AnySetting, RunOption>;

std::vector<Option> allOptions();

/// What the help says of an option.
struct OptionInfo {
  std::string name;
  std::string valueName;
  std::string help;
  std::string usual;
  bool list = true;  ///< It takes several values, with commas between them.
};

OptionInfo infoOf(Option option);
std::optional<Option> optionNamed(std::string_view name);
std::string optionNames(std::string_view separator);

/// Options as they would be typed after `clferry run`.
using OptionValues = std::map<Option, std::string>;

/// Reads `--size 512 --pixel=u8`. Throws InputError.
OptionValues parseOptions(std::string_view text);
std::string describe(const OptionValues& options);

/// Replaces the request's values for the option with those in `text`. Throws InputError.
void setOption(Request& request, Option option, std::string_view text);

/// The value of an option that takes one of an enum's words.
template <NamedEnum E>
E parseChoice(const std::string& option, std::string_view word) {
  if (const auto value = fromName<E>(word)) return *value;
  throw InputError(option + " cannot be '" + std::string(word) + "'; choose from " + nameList<E>());
}

}  // namespace clferry
