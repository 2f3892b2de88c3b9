#pragma once

#include <string>
#include <string_view>

#include "core/trace/trace.hpp"

// Phrases that the report, the findings and the exports share.
namespace clferry::trace {

/// The name at that place in `Trace::names`, or a word for one that the file lacks.
std::string_view nameIn(const Trace& trace, std::uint32_t place);

/// "2000×2000 in groups of 16×16"
std::string describeLaunch(const Call& call);

/// "ordinary memory". Empty for none.
std::string_view describe(HostMemory memory);

/// The words of a command, quoted as a shell needs them.
std::string commandLine(const std::vector<std::string>& words);

}  // namespace clferry::trace
