#pragma once

#include <optional>
#include <string>

#include "core/base/names.hpp"
#include "core/run/phase.hpp"

namespace clferry {

enum class Side : std::uint8_t { host, device };
constexpr auto namesOf(Side) { return names("host", "device"); }

/// Memory that a step uses, such as "Pinned memory" or "Buffer 2".
struct Place {
  Side side = Side::host;
  std::string name;

  bool operator==(const Place&) const = default;
};

/// One call of a step, or several that are alike and in one phase. What the host does by itself
/// between OpenCL's calls is among them.
struct StepCall {
  std::string phase;
  std::string function;
  std::string arguments;  ///< In words, as "Buffer 1, blocking, 15.3 MiB".
  std::size_t count = 1;
  // Where it takes pixels from and to, and what it allocates.
  std::optional<Place> from{};
  std::optional<Place> to{};
  std::optional<Place> makes{};

  bool operator==(const StepCall&) const = default;
};

}  // namespace clferry
