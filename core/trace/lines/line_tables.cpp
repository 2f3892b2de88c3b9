#include "core/trace/lines/line_tables.hpp"

#include <numeric>

#include <fmt/format.h>

#include "core/base/wording.hpp"

namespace clferry::trace {
namespace {

using Split = std::map<Part, Millis>;

/// The two columns of bars. In each, the longest of all lines has a whole one.
class LineBars {
 public:
  explicit LineBars(const Report& figures) : figures_(&figures) {
    std::map<std::pair<std::string, int>, std::pair<Millis, Millis>> sums;
    for (const LineTotal& each : figures.lines) {
      auto& [run, iteration] =
          sums[{each.line.isUsers() ? each.line.file : each.line.function, each.line.number}];
      run_ = std::max(run_, run += each.wall);
      iteration_ = std::max(iteration_, iteration += sumOf(each.inIteration));
    }
  }

  void addColumns(report::Table& table) const {
    if (const auto& loop = figures_->loop) {
      table.columns.push_back({fmt::format("Each {}", loop->noun()), "In a typical one of the loop",
                               report::Content::share});
    }
    table.columns.push_back({"Whole run", "A command's time counts for the line that enqueued it",
                             report::Content::share});
  }

  void addCells(report::Row& row, const LineTotal& total) const {
    if (figures_->loop) row.cells.push_back(cellOf(total.inIteration, iteration_));
    row.cells.push_back(cellOf(total.split, run_));
  }

 private:
  static report::Cell cellOf(const Split& split, Millis longest) {
    report::Cell cell;
    for (const auto& [part, time] : split) {
      if (time <= Millis()) continue;
      cell.pieces.push_back({time / longest, colourOf(part)});
      cell.tip +=
          fmt::format("{}{}: {}.", cell.tip.empty() ? "" : " ", describe(part), formatTime(time));
    }
    if (!cell.pieces.empty()) cell.text = formatTime(sumOf(split));
    return cell;
  }

  const Report* figures_;
  Millis run_{};
  Millis iteration_{};
};

/// All that is known of one line of a file, which may hold several functions.
struct SourceRow {
  LineTotal sum{};
  std::optional<std::size_t> subject{};
  report::Cell findings{.text = {}, .tone = report::Tone::good};
  bool reported = false;
};
using SourceRows = std::map<int, SourceRow>;

SourceRows rowsOfFile(const Report& figures, const std::string& file, std::size_t mostReported) {
  SourceRows rows;
  for (std::size_t rank = 0; const std::size_t place : linesByWeight(figures)) {
    const LineTotal& total = figures.lines[place];
    const bool reported = rank++ < mostReported;
    if (total.line.file != file) continue;
    SourceRow& row = rows[total.line.number];
    row.subject = row.subject.value_or(place);
    row.reported = row.reported || reported;
    for (const auto& [part, time] : total.split) row.sum.split[part] += time;
    for (const auto& [part, time] : total.inIteration) row.sum.inIteration[part] += time;
  }
  for (const Finding& finding : figures.findings) {
    if (finding.line.file != file) continue;
    SourceRow& row = rows[finding.line.number];
    row.reported = true;
    row.findings.text += (row.findings.text.empty() ? "" : ", ") + finding.rule;
    row.findings.tip += finding.title + ". ";
  }
  std::erase_if(rows, [](const auto& each) { return !each.second.reported; });
  return rows;
}

report::Table tableOfSource(const Report& figures, const SourceRows& rows, const SourceText& text) {
  const LineBars bars(figures);
  const bool hasFindings = std::ranges::any_of(
      rows, [](const auto& each) { return !each.second.findings.text.empty(); });
  report::Table table;
  bars.addColumns(table);
  table.columns.push_back({"Line"});
  table.columns.push_back({"Source", {}, report::Content::code});
  if (hasFindings) table.columns.push_back({findingColumn, {}, report::Content::name});
  for (const auto& [number, each] : rows) {
    report::Row row{{}, each.subject};
    bars.addCells(row, each.sum);
    const auto place = static_cast<std::size_t>(number) - 1;
    row.cells.push_back({std::to_string(number), report::Tone::quiet});
    row.cells.push_back({place < text.lines.size() ? text.lines[place] : ""});
    if (hasFindings) row.cells.push_back(each.findings);
    table.add(std::move(row));
  }
  return table;
}

}  // namespace

std::optional<std::size_t> placeAmongLines(const Report& figures, const Line& line) {
  const auto found = std::ranges::find(figures.lines, line, &LineTotal::line);
  if (found == figures.lines.end()) return std::nullopt;
  return static_cast<std::size_t>(found - figures.lines.begin());
}

std::vector<std::size_t> linesByWeight(const Report& figures) {
  std::vector<std::size_t> places(figures.lines.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, std::greater{}, [&](std::size_t place) {
    return sumOf(figures.lines[place].inIteration);
  });
  return places;
}

report::Table lineTotals(const Report& figures, std::size_t most) {
  const LineBars bars(figures);
  report::Table table{{{"Line", {}, report::Content::name},
                       {"Mostly", "Its largest part", report::Content::name},
                       {"Calls", "Of OpenCL, without the brief ones"}}};
  bars.addColumns(table);
  std::vector<std::size_t> places = linesByWeight(figures);
  places.resize(std::min(places.size(), most));
  for (const std::size_t place : places) {
    const LineTotal& total = figures.lines[place];
    const Split& split = sumOf(total.inIteration) > Millis() ? total.inIteration : total.split;
    report::Row row{{{total.line.text()},
                     {std::string(describe(largestOf(split)))},
                     {total.calls == 0 ? "" : formatCount(total.calls)}},
                    place};
    bars.addCells(row, total);
    table.add(std::move(row));
  }
  if (places.empty()) table.note = "The trace does not say where its calls came from.";
  if (const std::size_t more = figures.lines.size() - places.size(); more > 0)
    table.note = "The JSON and CSV exports have " + countOf(more, "more row") + ".";
  return table;
}

report::Table sourceTable(const Report& figures, const std::string& file, const SourceText& text) {
  constexpr int longestWhole = 10'000;
  SourceRows rows = rowsOfFile(figures, file, figures.lines.size());
  if (std::ssize(text.lines) <= longestWhole) {
    for (int number = 1; number <= std::ssize(text.lines); ++number) rows.try_emplace(number);
  }
  return tableOfSource(figures, rows, text);
}

report::Document quotedLines(const Report& figures, const Notes& notes, std::size_t most) {
  report::Document document;
  std::vector<std::string> files;
  for (const std::size_t place : linesByWeight(figures)) {
    const Line& line = figures.lines[place].line;
    if (!line.isUsers() || std::ranges::count(files, line.file) > 0) continue;
    files.push_back(line.file);
    const SourceRows rows = rowsOfFile(figures, line.file, most);
    if (rows.empty()) continue;
    const SourceText text = readSource(line.file, notes.sources);
    document.add(report::Heading{fileNameIn(line.file), report::Heading::Level::subsection});
    document.say(text.whyNone, report::Tone::bad);
    if (text.whyNone.empty()) document.add(tableOfSource(figures, rows, text));
  }
  return document;
}

}  // namespace clferry::trace
