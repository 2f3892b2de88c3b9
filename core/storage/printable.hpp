#pragma once

#include <string>
#include <string_view>

namespace clferry {

/// Text from a file, a driver or a program, without the control characters that a terminal would
/// obey.
std::string printable(std::string_view text);

/// The same for several lines, of a table or a page. It keeps tabs and line ends.
std::string printableLines(std::string_view text);

}  // namespace clferry
