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
  return names("size", "pixel", "object", "pages", "host-offset", "pitch", "region", "context",
               "work-group", "radius", "reads", "iterations", "timeout");
}

/// Options as they would be typed after `clferry run`.
using OptionValues = std::map<Option, std::string>;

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
