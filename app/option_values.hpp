#pragma once

#include <string>

#include "core/model/errors.hpp"
#include "core/model/names.hpp"

namespace clferry {

/// The value of an option that takes one of an enum's words.
template <NamedEnum E>
E parseChoice(const std::string& option, const std::string& word) {
  if (const auto value = fromName<E>(word)) return *value;
  throw InputError(option + " cannot be '" + word + "'; choose from " + nameList<E>());
}

}  // namespace clferry
