#include "core/trace/exports.hpp"

#include <QIODevice>

#include <nlohmann/json.hpp>

#include "core/files/csv/csv_rows.hpp"

namespace clferry::trace {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson orNull(const std::optional<Millis>& time) {
  return time ? OrderedJson(time->count()) : OrderedJson();
}

OrderedJson orNull(const std::optional<Rate>& rate) {
  return rate ? OrderedJson(rate->gbPerSecond) : OrderedJson();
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

OrderedJson jsonOf(const Finding& finding) {
  return {{"rule", finding.rule},  {"saving_ms", orNull(finding.saving)}, {"ci_low_ms", nullptr},
          {"ci_high_ms", nullptr}, {"upper_bound", finding.upperBound},   {"site", finding.site},
          {"text", finding.text()}};
}

OrderedJson jsonOf(const Change& change) {
  return {{"name", change.name},
          {"before_ms", orNull(change.before)},
          {"after_ms", orNull(change.after)}};
}

OrderedJson jsonOf(const Trial& trial) {
  const auto interval = [](const Estimate& estimate) {
    const auto range = estimate.interval();
    return range ? OrderedJson{range->low.count(), range->high.count()} : OrderedJson();
  };
  return {{"runs", trial.runs},
          {"plain_ms", trial.plain.median.count()},
          {"plain_ci_ms", interval(trial.plain)},
          {"staged_ms", trial.staged.median.count()},
          {"staged_ci_ms", interval(trial.staged)},
          {"staged_calls", trial.stagedCalls},
          {"staged_bytes", trial.stagedBytes},
          {"text", trial.text}};
}

template <class T>
OrderedJson listOf(const std::vector<T>& values) {
  auto list = OrderedJson::array();
  for (const T& value : values) list.push_back(jsonOf(value));
  return list;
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
  for (const Finding& each : report.findings) {
    rows.push_back(
        {.kind = "finding", .name = each.rule, .time = each.saving, .text = each.text()});
  }
  if (const auto& trial = report.trial) {
    rows.push_back({.kind = "try", .name = "plain", .time = trial->plain.median});
    rows.push_back({"try",
                    "staged",
                    trial->stagedCalls,
                    trial->stagedBytes,
                    trial->staged.median,
                    {},
                    {},
                    trial->text});
  }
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
                  {"findings", listOf(report.findings)},
                  {"kernels", listOf(report.kernels)},
                  {"transfers", listOf(report.transfers)},
                  {"calls", listOf(report.calls)},
                  {"notices", report.notices}};
  if (report.trial) all["try_staged"] = jsonOf(*report.trial);
  if (baseline != nullptr) {
    const Changes changes = changesOf(*baseline, report);
    all["baseline"] = {{"program", baseline->program},
                       {"wall_ms", baseline->wall.count()},
                       {"verdict", changes.verdict},
                       {"changes", listOf(changes.times)}};
  }
  const std::string text = all.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
  out.write(text.data(), std::ssize(text));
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
