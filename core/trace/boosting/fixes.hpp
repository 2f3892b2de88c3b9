#pragma once

#include <map>
#include <set>
#include <span>
#include <string>

#include "core/base/names.hpp"
#include "core/base/units.hpp"

// The fixes, as clferry knows them. They act in core/trace/layer/fixes.
namespace clferry::trace {

enum class Fix : std::uint8_t { staged, pool, builds, tuned };
constexpr auto namesOf(Fix) { return names("staged", "pool", "builds", "tuned"); }

using FixSet = std::set<Fix>;

/// Those that need no file.
inline FixSet usualFixes() { return {Fix::staged, Fix::pool, Fix::builds}; }

/// What a program runs with.
struct Boost {
  FixSet fixes{};
  bool forced = false;        ///< They act wherever that is safe, and not only where they gain.
  std::string tunedFolder{};  ///< See `tuning::folderVariable`.
};

/// What a fix has done.
struct Fixed {
  std::uint64_t calls = 0;
  Bytes bytes = 0;
};
/// By the fixes' names.
using FixCounts = std::map<std::string, Fixed>;

Fixed workOf(const FixCounts& counts, Fix fix);
Fixed sumOf(const FixCounts& counts);

/// Of words that are names, or "all". `tuned` needs a file. Throws InputError.
FixSet fixesNamed(std::span<const std::string> words, bool hasTunedFile);

/// "staged,pool"
std::string nameOf(const FixSet& fixes);

/// "staged 12 calls (3.0 GiB), reused 40 memory objects (640 MiB) and skipped 0 builds"
std::string describeWork(const FixSet& fixes, const FixCounts& counts);

/// What a program must do for the fix to gain.
std::string_view needOf(Fix fix);

}  // namespace clferry::trace
