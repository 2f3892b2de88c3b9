#include "core/files/csv_tables.hpp"

#include "core/files/csv.hpp"
#include "core/model/overloaded.hpp"

namespace clferry {
namespace {

using Row = std::vector<Field>;

/// A part of a value that may be absent.
template <class T, class Part>
Cell of(const std::optional<T>& value, Part part) {
  return value ? Cell(std::invoke(part, *value)) : Cell();
}

Cell intervalEnd(const std::optional<Estimate>& estimate, Millis Interval<Millis>::* end) {
  return estimate ? of(estimate->interval(), end) : Cell();
}

std::optional<Estimate> estimateIn(const std::optional<Reading>& reading) {
  return reading ? std::optional(reading->timing.estimate) : std::nullopt;
}

void addEstimate(Row& row, const std::string& clock, const std::optional<Estimate>& estimate) {
  row.push_back({clock + "median_ms", of(estimate, &Estimate::median)});
  row.push_back({clock + "ci_low_ms", intervalEnd(estimate, &Interval<Millis>::low)});
  row.push_back({clock + "ci_high_ms", intervalEnd(estimate, &Interval<Millis>::high)});
}

void addRates(Row& row, const std::string& clock, const std::optional<Reading>& reading) {
  const auto limit = reading ? reading->limit : std::nullopt;
  row.push_back({clock + "gb_per_s", of(reading, &Reading::rate)});
  row.push_back({clock + "limit_gb_per_s", of(limit, &Limit::rate)});
  row.push_back({clock + "share_of_limit", of(limit, &Limit::share)});
}

std::string columnOf(Phase phase) {
  std::string column = std::string(name(phase)) + "_ms";
  std::ranges::replace(column, '-', '_');
  return column;
}

Row resultRow(const Result& result, const Plan& plan) {
  const Settings& settings = result.spec.settings;
  const auto timing = result.wall ? std::optional(result.wall->timing) : std::nullopt;
  Row row{{"case_id", result.spec.id()},
          {"benchmark", result.spec.benchmark.key},
          {"role", result.spec.role},
          {"device", plan.device.name},
          {"width", settings.shape.size.width},
          {"height", settings.shape.size.height},
          {"pixel", settings.shape.pixel},
          {"object", settings.object},
          {"pages", result.spec.benchmark.has(Setting::pages) ? settings.pages : Cell()},
          {"host_offset", settings.hostOffset},
          {"pitch", settings.pitch.value_or(settings.shape.rowBytes())},
          {"region", settings.valueOf(Setting::region)},
          {"context", settings.context},
          {"status", result.outcome},
          {"reason", result.reason},
          {"samples", timing ? timing->samples : 0}};
  addEstimate(row, "", estimateIn(result.wall));
  row.insert(row.end(), {{"mean_ms", of(timing, &Timing::mean)},
                         {"min_ms", of(timing, &Timing::minimum)},
                         {"p95_ms", of(timing, &Timing::p95)},
                         {"p99_ms", of(timing, &Timing::p99)},
                         {"cold_ms", result.cold}});
  addEstimate(row, "device_", estimateIn(result.device));
  row.push_back({"bytes", result.bytes});
  addRates(row, "", result.wall);
  addRates(row, "device_", result.device);
  for (const Phase phase : allOf<Phase>()) {
    row.push_back(
        {columnOf(phase), result.phases.contains(phase) ? result.phases.at(phase) : Cell()});
  }
  row.insert(row.end(), {{"resident_use_ms", result.residentUse},
                         {"handover_ms", result.handover},
                         {"frames_per_s", of(result.stream, &StreamFigures::framesPerSecond)},
                         {"latency_p50_ms", of(result.stream, &StreamFigures::latencyP50)},
                         {"latency_p99_ms", of(result.stream, &StreamFigures::latencyP99)},
                         {"rank", of(result.rank, &Rank::place)},
                         {"tied", of(result.rank, &Rank::tied)},
                         {"zero_copy", timing ? result.zeroCopy : Cell()},
                         {"may_fit_cache", result.mayFitCache},
                         {"rounds", result.rounds},
                         {"stop_rule", result.stopRule},
                         {"variant", result.variant},
                         {"clock_problem", result.clockProblem},
                         {"label", result.label},
                         {"platform", plan.device.platform.name},
                         {"driver", plan.device.driverVersion},
                         {"input", plan.conditions.imageName},
                         {"work_group", settings.workGroup},
                         {"radius", settings.radius},
                         {"reads", settings.reads},
                         {"cpu_ms", of(result.cpu, [](auto& cpu) { return cpu.time.median; })},
                         {"cores_busy", of(result.cpu, &CpuFigures::cores)},
                         {"max_error", result.error}});
  return row;
}

Row sampleRow(const std::string& caseId, const Plan& plan, std::size_t round, std::size_t number,
              const Sample& sample) {
  const auto time = [](Nanos value) { return value == Nanos{} ? Cell() : Cell(Millis(value)); };
  Row row{{"case_id", caseId}, {"device", plan.device.name},   {"round", round},
          {"sample", number},  {"wall_ms", time(sample.wall)}, {"device_ms", time(sample.device)}};
  for (const Phase phase : allOf<Phase>()) row.push_back({columnOf(phase), time(sample[phase])});
  return row;
}

Row barRow(const Bar& bar, ChartKind kind) {
  const bool phases = kind == ChartKind::phases;
  Row row{{"case_id", bar.subject.caseId}, {phases ? "phase" : "label", bar.subject.label}};
  addEstimate(row, "", bar.estimate);
  if (!phases) row.push_back({"limit_ms", bar.limit});
  return row;
}

Row binRow(const Subject& subject, const Histogram::Bin& bin) {
  return {{"case_id", subject.caseId},
          {"from_ms", bin.times.low},
          {"to_ms", bin.times.high},
          {"samples", bin.samples}};
}

void writeRates(CsvWriter& csv, const RateCurves& curves) {
  for (const RateCurve& curve : curves) {
    for (const RateCurve::Point& point : curve.points) {
      csv.row(Row{{"benchmark", curve.subject.caseId},
                  {"width", point.size.width},
                  {"height", point.size.height},
                  {"frame_bytes", point.frameBytes},
                  {"gb_per_s", point.rate},
                  {"ci_low_gb_per_s", of(point.interval, &Interval<Rate>::low)},
                  {"ci_high_gb_per_s", of(point.interval, &Interval<Rate>::high)},
                  {"fit_latency_ms", of(curve.fit, &Fit::latency)},
                  {"fit_peak_gb_per_s", of(curve.fit, &Fit::peak)}});
    }
  }
}

void writeLanes(CsvWriter& csv, const Lanes& lanes) {
  for (const Lane& lane : lanes) {
    for (const QueuedCommand& command : lane.commands) {
      csv.row(Row{{"case_id", lane.subject.caseId},
                  {"queue", lane.queue},
                  {"phase", command.phase},
                  {"frame", command.frame + 1},
                  {"start_ms", Millis(command.start)},
                  {"end_ms", Millis(command.end)}});
    }
  }
}

}  // namespace

void writeResultsCsv(QIODevice& out, std::span<const Run> runs) {
  CsvWriter csv(out);
  csv.header(resultRow({}, {}));
  for (const Run& run : runs) {
    for (const Result& result : resultsOf(run).cases) csv.row(resultRow(result, run.plan()));
  }
}

void writeSamplesCsv(QIODevice& out, std::span<const Run> runs) {
  CsvWriter csv(out);
  csv.header(sampleRow({}, {}, 0, 0, {}));
  for (const Run& run : runs) {
    for (const Result& result : resultsOf(run).cases) {
      if (!result.wall) continue;
      const Record& record = run.records()[result.caseIndex];
      const std::string id = result.spec.id();
      std::size_t index = 0;
      for (std::size_t round = 0; round < record.roundSizes.size(); ++round) {
        for (const std::size_t end = index + record.roundSizes[round]; index < end; ++index) {
          csv.row(sampleRow(id, run.plan(), round + 1, index + 1, record.samples.at(index)));
        }
      }
    }
  }
}

void writeChartCsv(QIODevice& out, const ChartData& chart) {
  CsvWriter csv(out);
  const auto curve = [&](const Curve& each) {
    for (const Curve::Point& point : each.points) {
      csv.row(Row{{"case_id", each.subject.caseId},
                  {"label", each.subject.label},
                  {"iterations", point.iterations},
                  {"mean_ms", point.mean}});
    }
  };
  std::visit(
      Overloaded{[](std::monostate) {}, [&](const RateCurves& curves) { writeRates(csv, curves); },
                 [&](const Lanes& lanes) { writeLanes(csv, lanes); },
                 [&](const Bars& bars) {
                   for (const Bar& bar : bars) csv.row(barRow(bar, chart.kind));
                 },
                 [&](const Curves& curves) { std::ranges::for_each(curves, curve); },
                 [&](const Histogram& histogram) {
                   for (const auto& bin : histogram.bins) {
                     csv.row(binRow(histogram.subject, bin));
                   }
                   if (histogram.tail) csv.row(binRow(histogram.subject, *histogram.tail));
                 }},
      chart.content);
}

}  // namespace clferry
