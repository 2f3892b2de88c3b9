#include "core/trace/lines/origin.hpp"

#include <fmt/format.h>

namespace clferry::trace {

std::string Line::text() const {
  if (!isUsers()) return function;
  return fmt::format("{}:{}{}{}", fileNameIn(file), number,
                     function.empty() || function == "<module>" ? "" : ", in ",
                     function == "<module>" ? "" : function);
}

}  // namespace clferry::trace
