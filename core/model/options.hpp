#pragma once

#include <map>
#include <string>

#include "core/model/errors.hpp"
#include "core/model/plan.hpp"

// A request as people type it: on the command line, in the window, or in a lesson file.
namespace clferry {

enum class Option : std::uint8_t {
  size,
  pixel,
  object,
  pages,
  hostOffset,
  pitch,
  region,
  context,
  workGroup,
  radius,
  reads,
  iterations,
  timeout
};
constexpr auto namesOf(Option) {
  return names("size", "pixel", "object", name(Setting::pages), name(Setting::hostOffset),
               name(Setting::pitch), name(Setting::region), name(Setting::context),
               name(Setting::workGroup), name(Setting::radius), name(Setting::reads), "iterations",
               "timeout");
}

/// The options from `pages` to `reads` are the settings, in their order.
constexpr std::optional<Setting> settingOf(Option option) {
  if (option < Option::pages || option > Option::reads) return std::nullopt;
  return static_cast<Setting>(static_cast<int>(option) - static_cast<int>(Option::pages));
}

/// Options as they would be typed after `clferry run`.
using OptionValues = std::map<Option, std::string>;

/// Reads `--size 512 --pixel=u8`. Throws InputError.
OptionValues parseOptions(std::string_view text);
std::string describe(const OptionValues& options);

/// Whether it takes several values, with commas between them.
bool takesList(Option option);

/// Replaces the request's values for the option with those in `text`. Throws InputError.
void setOption(Request& request, Option option, std::string_view text);

/// The value of an option that takes one of an enum's words.
template <NamedEnum E>
E parseChoice(const std::string& option, std::string_view word) {
  if (const auto value = fromName<E>(word)) return *value;
  throw InputError(option + " cannot be '" + std::string(word) + "'; choose from " + nameList<E>());
}

}  // namespace clferry
