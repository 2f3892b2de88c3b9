#pragma once

#include "core/report/document.hpp"
#include "core/trace/lines/source_files.hpp"
#include "core/trace/report.hpp"

// The subject of each row is a place in `Report::lines`.
namespace clferry::trace {

inline constexpr const char* findingColumn = "Finding";

std::optional<std::size_t> placeAmongLines(const Report& figures, const Line& line);
/// Those that take most of an iteration come first, and then those that take most of the run.
std::vector<std::size_t> linesByWeight(const Report& figures);

report::Table lineTotals(const Report& figures, std::size_t most);

/// A file's source, with bars beside each line that took time. Where the text is not to be had, or
/// is very long, it has only those lines.
report::Table sourceTable(const Report& figures, const std::string& file, const SourceText& text);
/// For each of the user's files, those of its lines that are among the `most` largest or have a
/// finding, and no others.
report::Document quotedLines(const Report& figures, const Notes& notes, std::size_t most);

}  // namespace clferry::trace
