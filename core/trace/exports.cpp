#include "core/trace/exports.hpp"

#include <QIODevice>

#include <nlohmann/json.hpp>

#include "core/storage/csv/csv_rows.hpp"
#include "core/trace/boosting/trial_json.hpp"

namespace clferry::trace {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson orNull(const std::optional<Millis>& time) {
  return time ? OrderedJson(time->count()) : OrderedJson();
}

OrderedJson orNull(const std::optional<Rate>& rate) {
  return rate ? OrderedJson(rate->gbPerSecond) : OrderedJson();
}

OrderedJson orNull(const std::string& text) {
  return text.empty() ? OrderedJson() : OrderedJson(text);
}

OrderedJson jsonOf(const CallTotal& total) {
  return {{"name", total.name},
          {"count", total.count},
          {"bytes", total.bytes},
          {"host_ms", total.host.count()}};
}

OrderedJson jsonOf(const KernelTotal& total) {
  return {{"name", total.name},
          {"count", total.count},
          {"device_ms", total.device.count()},
          {"launch", total.launch},
          {"estimated", total.estimated}};
}

OrderedJson jsonOf(const TransferTotal& total) {
  return {{"name", total.name},
          {"count", total.count},
          {"bytes", total.bytes},
          {"moving_ms", total.time.count()},
          {"gb_per_s", orNull(total.rate)},
          {"limit_gb_per_s", orNull(total.limit)}};
}

OrderedJson fileOf(const Line& line) {
  return line.isUsers() ? OrderedJson(line.file) : OrderedJson();
}

OrderedJson numberOf(const Line& line) {
  return line.isUsers() ? OrderedJson(line.number) : OrderedJson();
}

OrderedJson jsonOf(const LineTotal& total) {
  OrderedJson split;
  for (const auto& [part, time] : total.split) split[std::string(name(part))] = time.count();
  return {
      {"file", fileOf(total.line)},
      {"line", numberOf(total.line)},
      {"function", total.line.function},
      {"wall_ms", total.wall.count()},
      {"split_ms", split},
      {"calls", total.calls},
      {"iteration_ms",
       total.inIteration.empty() ? OrderedJson() : OrderedJson(sumOf(total.inIteration).count())}};
}

OrderedJson jsonOf(const Finding& finding) {
  return {{"rule", finding.rule},
          {"saving_ms", orNull(finding.saving)},
          {"ci_low_ms", nullptr},
          {"ci_high_ms", nullptr},
          {"upper_bound", finding.upperBound},
          {"site", finding.site},
          {"file", fileOf(finding.line)},
          {"line", numberOf(finding.line)},
          {"text", finding.text()},
          {"iteration_saving_ms", orNull(finding.savingInIteration)},
          {"shares_time_with", finding.sharesTimeWith},
          {"library", orNull(finding.library)},
          {"fix", finding.fix ? OrderedJson(name(*finding.fix)) : OrderedJson()},
          {"inside_library", finding.insideLibrary},
          {"code", orNull(finding.code)}};
}

OrderedJson jsonOf(const NextStep& step) {
  return {{"text", step.title + ". " + step.text},
          {"code", orNull(step.code)},
          {"file", fileOf(step.line)},
          {"line", numberOf(step.line)}};
}

OrderedJson jsonOf(const Change& change) {
  return {{"name", change.name},
          {"before_ms", orNull(change.before)},
          {"after_ms", orNull(change.after)}};
}

template <class T>
OrderedJson listOf(const std::vector<T>& values) {
  auto list = OrderedJson::array();
  for (const T& value : values) list.push_back(jsonOf(value));
  return list;
}

OrderedJson loopIn(const Report& report) {
  if (!report.loop) return {};
  const Loop& loop = *report.loop;
  OrderedJson split;
  for (const auto& [part, time] : loop.split) split[std::string(name(part))] = time.count();
  return {{"iterations", loop.iterations},
          {"start_ms", Millis(loop.span.low).count()},
          {"end_ms", Millis(loop.span.high).count()},
          {"iteration_ms", loop.iteration.count()},
          {"split_ms", split},
          {"lines", listOf(report.linesInLoop)}};
}

/// One row of the CSV. Each kind fills the cells that it has.
struct TraceRow {
  std::string kind;
  std::string name;
  Cell count{};
  Cell bytes{};
  Cell time{};
  Cell rate{};
  Cell limit{};
  Cell text{};
  Cell baseline{};
};

std::vector<TraceRow> rowsOfReport(const Report& report) {
  std::vector<TraceRow> rows{
      {.kind = "program", .name = "wall", .time = report.wall, .text = report.verdict}};
  for (const auto& [part, time] : report.split) {
    if (!report.whyEmpty.empty()) break;
    rows.push_back({.kind = "part", .name = std::string(name(part)), .time = time});
  }
  if (const auto& loop = report.loop)
    rows.push_back(
        {.kind = "loop", .name = "iteration", .count = loop->iterations, .time = loop->iteration});
  for (const Finding& each : report.findings) {
    rows.push_back(
        {.kind = "finding", .name = each.rule, .time = each.saving, .text = each.text()});
  }
  if (!report.trials.empty())
    rows.push_back({.kind = "try", .name = "plain", .time = report.trials[0].without.median});
  for (const Trial& trial : report.trials) {
    const auto [calls, bytes] = sumOf(trial.work);
    rows.push_back(
        {"try", nameOf(trial.fixes), calls, bytes, trial.with.median, {}, {}, trial.text()});
  }
  for (const LineTotal& each : report.lines)
    rows.push_back({"line", each.line.text(), each.calls, {}, each.wall, {}, {}, each.line.file});
  for (const KernelTotal& each : report.kernels) {
    rows.push_back({"kernel", each.name, each.count, {}, each.device, {}, {}, each.launch});
  }
  for (const TransferTotal& each : report.transfers) {
    rows.push_back(
        {"transfer", each.name, each.count, each.bytes, each.time, each.rate, each.limit});
  }
  for (const CallTotal& each : report.calls) {
    rows.push_back({"call", each.name, each.count, each.bytes, each.host});
  }
  return rows;
}

/// What only the baseline has gets a row with no other figures.
void addBaseline(std::vector<TraceRow>& rows, const Report& baseline) {
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (std::size_t i = 0; i < rows.size(); ++i) places.try_emplace({rows[i].kind, rows[i].name}, i);
  for (const TraceRow& old : rowsOfReport(baseline)) {
    const auto same = places.extract({old.kind, old.name});
    if (same.empty()) rows.push_back({old.kind, old.name});
    (same.empty() ? rows.back() : rows[same.mapped()]).baseline = old.time;
  }
}

}  // namespace

void writeJson(QIODevice& out, const Report& report, const Report* baseline) {
  const bool empty = !report.whyEmpty.empty();
  OrderedJson split;
  for (const auto& [part, time] : report.split) split[std::string(name(part))] = time.count();
  OrderedJson all{{"program", report.program},
                  {"wall_ms", report.wall.count()},
                  {"why_empty", empty ? OrderedJson(report.whyEmpty) : OrderedJson()},
                  {"verdict", report.verdict},
                  {"split_ms", empty ? OrderedJson() : split},
                  {"set_up_ms", report.setUp.count()},
                  {"loop", loopIn(report)},
                  {"findings", listOf(report.findings)},
                  {"small_patterns", listOf(report.smallPatterns)},
                  {"next_steps", listOf(report.nextSteps)},
                  {"lines", listOf(report.lines)},
                  {"kernels", listOf(report.kernels)},
                  {"transfers", listOf(report.transfers)},
                  {"calls", listOf(report.calls)},
                  {"notices", report.notices}};
  if (!report.trials.empty()) all["tries"] = listOf(report.trials);
  for (const Trial& trial : report.trials) {
    if (trial.fixes == FixSet{Fix::staged}) all["try_staged"] = stagedJsonOf(trial);
  }
  if (baseline != nullptr) {
    const Changes changes = changesOf(*baseline, report);
    all["baseline"] = {{"program", baseline->program},
                       {"wall_ms", baseline->wall.count()},
                       {"verdict", changes.verdict},
                       {"changes", listOf(changes.times)}};
  }
  writeIndented(out, all);
}

void writeCsv(QIODevice& out, const Report& report, const Report* baseline) {
  std::vector<TraceRow> rows = rowsOfReport(report);
  if (baseline != nullptr) addBaseline(rows, *baseline);
  for (const std::string& notice : report.notices) {
    rows.push_back({.kind = "notice", .name = {}, .text = notice});
  }
  CsvWriter csv(out);
  for (const TraceRow& row : rows) {
    csv.row(Row{{"kind", row.kind},
                {"name", row.name},
                {"count", row.count},
                {"bytes", row.bytes},
                {"time_ms", row.time},
                {"baseline_ms", row.baseline},
                {"gb_per_s", row.rate},
                {"limit_gb_per_s", row.limit},
                {"text", row.text}});
  }
}

}  // namespace clferry::trace
