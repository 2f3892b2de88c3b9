#include "core/files/csv/csv_tables.hpp"

#include "core/files/csv/csv_rows.hpp"

namespace clferry {
namespace {

std::optional<Estimate> estimateIn(const std::optional<Reading>& reading) {
  return reading ? std::optional(reading->timing.estimate) : std::nullopt;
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

Row resultRow(const Result& result, const Plan& plan, const std::string& run) {
  const Settings& settings = result.spec.settings;
  const auto timing = result.wall ? std::optional(result.wall->timing) : std::nullopt;
  const auto limit = result.wall ? result.wall->limit : std::nullopt;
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
                         {"max_error", result.error},
                         {"run", run},
                         {"pixels_not_compared", result.error ? result.notCompared : Cell()},
                         {"limit_case_id", limit ? plan.cases[limit->caseIndex].id() : Cell()}});
  return row;
}

/// One row, of which only the figures change from sample to sample. There can be millions.
class SampleRow {
 public:
  SampleRow(const std::string& caseId, const std::string& device, const std::string& run)
      : row_{{"case_id", caseId}, {"device", device}, {"round", {}},
             {"sample", {}},      {"wall_ms", {}},    {"device_ms", {}}} {
    for (const Phase phase : allOf<Phase>()) row_.push_back({columnOf(phase), {}});
    row_.push_back({"run", run});
  }

  const Row& with(std::size_t round, std::size_t number, const Sample& sample) {
    auto field = row_.begin() + 2;
    const auto addTime = [&](Nanos time) {
      (field++)->cell = time == Nanos{} ? Cell() : Cell(Millis(time));
    };
    (field++)->cell = round;
    (field++)->cell = number;
    addTime(sample.wall);
    addTime(sample.device);
    std::ranges::for_each(sample.phases, addTime);
    return row_;
  }

 private:
  Row row_;
};

Row changeRow(const Change& change, const Changes& changes) {
  const auto side = [](const Result* result, auto part) {
    return result == nullptr ? Cell() : Cell(part(*result));
  };
  const auto time = [](const Result& each) { return of(estimateIn(each.wall), &Estimate::median); };
  const auto status = [](const Result& each) { return each.outcome; };
  const auto interval = change.comparison ? change.comparison->interval : std::nullopt;
  return {{"case_id", change.either().spec.id()},
          {"benchmark", change.either().spec.benchmark.key},
          {"old_device", changes.baseline->run->plan().device.name},
          {"new_device", changes.run->run->plan().device.name},
          {"old_ms", side(change.before, time)},
          {"new_ms", side(change.after, time)},
          {"ratio", of(change.comparison, &Comparison::ratio)},
          {"verdict", of(change.comparison, &Comparison::verdict)},
          {"ratio_low", of(interval, &Interval<double>::low)},
          {"ratio_high", of(interval, &Interval<double>::high)},
          {"machine_ratio", change.machine},
          {"control_ratio", change.control},
          {"role", change.either().spec.role},
          {"old_status", side(change.before, status)},
          {"new_status", side(change.after, status)},
          {"old_run", changes.baseline->name},
          {"new_run", changes.run->name}};
}

}  // namespace

void writeResultsCsv(QIODevice& out, NamedRuns runs) {
  CsvWriter csv(out);
  csv.header(resultRow({}, {}, {}));
  for (const NamedRun& each : runs) {
    for (const Result& result : each.results.cases) {
      csv.row(resultRow(result, each.run->plan(), each.name));
    }
  }
}

void writeSamplesCsv(QIODevice& out, NamedRuns runs) {
  CsvWriter csv(out);
  csv.header(SampleRow({}, {}, {}).with(0, 0, {}));
  for (const NamedRun& each : runs) {
    for (const Result& result : each.results.cases) {
      if (!result.wall) continue;
      const Record& record = each.run->records()[result.caseIndex];
      SampleRow row(result.spec.id(), each.run->plan().device.name, each.name);
      std::size_t index = 0;
      for (std::size_t round = 0; round < record.roundSizes.size(); ++round) {
        for (const std::size_t end = index + record.roundSizes[round]; index < end; ++index) {
          csv.row(row.with(round + 1, index + 1, record.samples.at(index)));
        }
      }
    }
  }
}

void writeChangesCsv(QIODevice& out, std::span<const Changes> comparisons) {
  CsvWriter csv(out);
  for (const Changes& changes : comparisons) {
    for (const Change& change : changes.cases) csv.row(changeRow(change, changes));
  }
}

}  // namespace clferry
