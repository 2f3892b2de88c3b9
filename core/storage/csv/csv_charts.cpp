#include "core/base/overloaded.hpp"
#include "core/storage/csv/csv_rows.hpp"
#include "core/storage/csv/csv_tables.hpp"

namespace clferry {
namespace {

std::vector<Row> barRows(const Bar& bar, ChartKind kind) {
  const bool phases = kind == ChartKind::phases;
  const auto rowOf = [&](const std::optional<Estimate>& estimate, const std::string& run) {
    Row row{{"case_id", bar.subject.caseId}, {phases ? "phase" : "label", bar.subject.label}};
    addEstimate(row, "", estimate);
    if (!phases) row.push_back({"limit_ms", bar.limit});
    row.push_back({"run", run});
    return row;
  };
  if (!bar.spread) return {rowOf(bar.estimate, bar.subject.run)};
  std::vector<Row> rows;
  rows.reserve(bar.spread->runs.size());
  for (const auto& each : bar.spread->runs) rows.push_back(rowOf(Estimate{each.median}, each.run));
  return rows;
}

void writePart(CsvWriter& csv, const Curve& curve) {
  for (const Curve::Point& point : curve.points) {
    csv.row(Row{{"case_id", curve.subject.caseId},
                {"label", curve.subject.label},
                {"iterations", point.iterations},
                {"mean_ms", point.mean},
                {"run", curve.subject.run}});
  }
}

void writePart(CsvWriter& csv, const Histogram& histogram) {
  auto bins = histogram.bins;
  if (histogram.tail) bins.push_back(*histogram.tail);
  for (const Histogram::Bin& bin : bins) {
    csv.row(Row{{"case_id", histogram.subject.caseId},
                {"from_ms", bin.times.low},
                {"to_ms", bin.times.high},
                {"samples", bin.samples},
                {"run", histogram.subject.run}});
  }
}

void writePart(CsvWriter& csv, const RateCurve& curve) {
  for (const RateCurve::Point& point : curve.points) {
    csv.row(Row{{"benchmark", curve.subject.caseId},
                {"width", point.size.width},
                {"height", point.size.height},
                {"frame_bytes", point.frameBytes},
                {"gb_per_s", point.rate},
                {"ci_low_gb_per_s", of(point.interval, &Interval<Rate>::low)},
                {"ci_high_gb_per_s", of(point.interval, &Interval<Rate>::high)},
                {"fit_latency_ms", of(curve.fit, &Fit::latency)},
                {"fit_peak_gb_per_s", of(curve.fit, &Fit::peak)},
                {"run", curve.subject.run},
                {"depth", point.size.depth}});
  }
}

void writePart(CsvWriter& csv, const StreamQueue& queue) {
  for (const QueuedCommand& command : queue.commands) {
    csv.row(Row{{"case_id", queue.subject.caseId},
                {"queue", queue.name},
                {"phase", command.phase.name},
                {"frame", command.frame + 1},
                {"start_ms", Millis(command.start)},
                {"end_ms", Millis(command.end)},
                {"run", queue.subject.run}});
  }
}

}  // namespace

void writeChartCsv(QIODevice& out, const ChartData& chart) {
  CsvWriter csv(out);
  std::visit(Overloaded{[](std::monostate) {},
                        [&](const Bars& bars) {
                          for (const Bar& bar : bars) {
                            for (const Row& row : barRows(bar, chart.kind)) csv.row(row);
                          }
                        },
                        [&](const auto& parts) {
                          for (const auto& part : parts) writePart(csv, part);
                        }},
             chart.content);
}

}  // namespace clferry
