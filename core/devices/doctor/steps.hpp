#pragma once

#include <span>

#include "core/devices/doctor/facts.hpp"

// Commands that mend things, each one line for a POSIX shell. An empty one means that there is
// none.
namespace clferry::doctor {

/// The text as one word, whatever is in it.
std::string shellWord(std::string_view text);

/// The variables that send the loader away from its own folder, with spaces between them.
std::string overridingVariables(const Loader& loader);

// These need no root, and last as long as the shell.

/// Makes the loader see these drivers and no others.
std::string useOnly(const Facts& facts, std::span<const Driver> drivers);
/// Makes it see every driver that works, registered or not, and none that crashes or hangs.
std::string useWorkingDrivers(const Facts& facts);
std::string fetchLoader(const Facts& facts);
std::string fetchPocl(const Facts& facts);

// These need root, and last.

/// With sudo, unless the user is root.
std::string asRoot(const Facts& facts, const std::string& command);
/// Adds an .icd file to the folder that the loader reads.
std::string registerDriver(const Facts& facts, const Driver& driver);
/// Writes the driver's .icd file afresh.
std::string rewriteEntry(const Facts& facts, const Driver& driver);
/// Renames the driver's .icd file, so that loaders pass it by.
std::string setAside(const Facts& facts, const Driver& driver);
/// Also clears away whatever would keep the loader from reaching it.
std::string installPocl(const Facts& facts);

}  // namespace clferry::doctor
