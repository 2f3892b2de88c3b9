#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace clferry {

/// A driver's text need not be UTF-8.
inline std::string jsonLine(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// What `read` makes of the line's value. Throws std::invalid_argument with the cause.
template <class Read>
auto decodeLine(std::string_view line, Read read) {
  try {
    return read(nlohmann::json::parse(line));
  } catch (const nlohmann::json::parse_error&) {
    throw std::invalid_argument("it is not JSON");
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw std::invalid_argument(std::string(cause.substr(cause.find("] ") + 2)));
  }
}

}  // namespace clferry
