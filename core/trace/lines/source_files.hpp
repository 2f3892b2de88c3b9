#pragma once

#include <QDateTime>

#include "core/trace/trace.hpp"

// A trace holds a hash of each of the user's source files, and none of their text.
namespace clferry::trace {

/// By their paths. A file that changed after the program's start has an empty one, since it is not
/// known which text ran.
std::map<std::string, std::string> hashSources(const Trace& trace, const QDateTime& start);

struct SourceText {
  std::vector<std::string> lines{};  ///< Printable, with spaces for tabs.
  std::string whyNone{};             ///< A sentence, if there are no lines.
};

/// The file's text, but only if it is as it was traced. `hashes` are from `Notes::sources`.
SourceText readSource(const std::string& path, const std::map<std::string, std::string>& hashes);

/// The folders of the trace's Python packages that were installed outside site-packages, as by
/// `pip install --target`. Each ends with a slash.
std::vector<std::string> packagesElsewhere(const Trace& trace);

}  // namespace clferry::trace
