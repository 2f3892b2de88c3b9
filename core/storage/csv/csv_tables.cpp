#include "core/storage/csv/csv_tables.hpp"

#include "core/run/old_files.hpp"
#include "core/storage/csv/csv_rows.hpp"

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

/// With whatever marks it as a reference.
std::string storedLabelOf(const Result& result) {
  const BenchmarkInfo& benchmark = result.spec.benchmark;
  return benchmark.label + result.label.substr(benchmark.shownLabel().size());
}

std::string columnOf(std::string name) {
  std::ranges::replace(name, '-', '_');
  return name;
}

/// The phases that have a column. Columns are only ever added at the end, so those that not every
/// file has come last.
struct PhaseColumns {
  std::vector<Phase> always = phasesAround(convolutionPasses());
  std::vector<Phase> further;

  explicit PhaseColumns(NamedRuns runs) {
    for (const NamedRun& each : runs) {
      for (const Case& spec : each.run->plan().cases) {
        std::ranges::copy_if(spec.benchmark.phases, std::back_inserter(further), [&](auto& phase) {
          return std::ranges::count(always, phase) + std::ranges::count(further, phase) == 0;
        });
      }
    }
  }
};

void addPhases(Row& row, std::span<const Phase> phases, const std::map<Phase, Millis>& times) {
  for (const Phase& phase : phases)
    row.push_back({columnOf(phase.name) + "_ms", times.contains(phase) ? times.at(phase) : Cell()});
}

void addSettings(Row& row, const Case& spec, std::span<const AnySetting> settings) {
  for (const AnySetting setting : settings) {
    std::string text = spec.settings.textOf(setting);
    if (text.empty() && (setting->everyCaseHasIt || spec.benchmark.has(setting))) {
      text = setting->implied == nullptr ? setting->usual
                                         : std::to_string(setting->implied(spec.settings.shape));
    }
    row.push_back({columnOf(setting->name), text});
  }
}

void addConfiguration(Row& row, const Result& result) {
  const auto& configuration = result.spec.configuration;
  const auto chosen = [&](const std::string& key) {
    return result.parameters.contains(key) ? Cell(result.parameters.at(key)) : Cell();
  };
  row.insert(row.end(), {{"local", configuration ? localOf(*configuration) : ""},
                         {"defines", configuration ? definesOf(*configuration) : ""},
                         {"local_memory_bytes", chosen("local-memory-bytes")},
                         {"private_memory_bytes", chosen("private-memory-bytes")}});
}

Row resultRow(const Result& result, const Plan& plan, const std::string& run,
              const PhaseColumns& phases) {
  const Settings& settings = result.spec.settings;
  const auto timing = result.wall ? std::optional(result.wall->timing) : std::nullopt;
  const auto limit = result.wall ? result.wall->limit : std::nullopt;
  Row row{{"case_id", result.spec.id()},        {"benchmark", result.spec.benchmark.key},
          {"role", result.spec.role},           {"device", plan.device.name},
          {"width", settings.shape.size.width}, {"height", settings.shape.size.height},
          {"pixel", settings.shape.pixel}};
  addSettings(row, result.spec, allSettings().first(6));
  row.insert(row.end(), {{"status", result.outcome},
                         {"reason", result.reason},
                         {"samples", timing ? timing->samples : 0}});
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
  addPhases(row, phases.always, result.phases);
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
                         {"label", storedLabelOf(result)},
                         {"platform", plan.device.platform.name},
                         {"driver", plan.device.driverVersion},
                         {"input", plan.conditions.imageName}});
  addSettings(row, result.spec, allSettings().subspan(6, 3));
  row.insert(row.end(), {{"cpu_ms", of(result.cpu, [](auto& cpu) { return cpu.time.median; })},
                         {"cores_busy", of(result.cpu, &CpuFigures::cores)},
                         {"max_error", result.error},
                         {"run", run},
                         {"pixels_not_compared", result.error ? result.notCompared : Cell()},
                         {"limit_case_id", limit ? plan.cases[limit->caseIndex].id() : Cell()}});
  addConfiguration(row, result);
  row.push_back({"depth", settings.shape.size.depth});
  addSettings(row, result.spec, allSettings().subspan(9));
  addPhases(row, phases.further, result.phases);
  return row;
}

/// One row, of which only the figures change from sample to sample. There can be millions.
class SampleRow {
 public:
  SampleRow(const std::string& caseId, const std::string& device, const std::string& run,
            const Samples& samples, const PhaseColumns& phases)
      : row_{{"case_id", caseId}, {"device", device}, {"round", {}}, {"sample", {}}} {
    addTimes("wall", samples.wall);
    addTimes("device", samples.device);
    const auto addPhase = [&](const Phase& phase) {
      addTimes(phase.name, samples.phases.contains(phase) ? samples.phases.at(phase) : Times());
    };
    std::ranges::for_each(phases.always, addPhase);
    row_.push_back({"run", run});
    std::ranges::for_each(phases.further, addPhase);
  }

  [[nodiscard]] const Row& row() const { return row_; }

  const Row& with(std::size_t round, std::size_t index) {
    row_[2].cell = round + 1;
    row_[3].cell = index + 1;
    for (const auto& [place, times] : columns_)
      row_[place].cell = times[index] == Nanos{} ? Cell() : Cell(Millis(times[index]));
    return row_;
  }

 private:
  using Times = std::span<const Nanos>;

  void addTimes(const std::string& name, Times times) {
    if (!times.empty()) columns_.emplace_back(row_.size(), times);
    row_.push_back({columnOf(name) + "_ms", {}});
  }

  Row row_;
  std::vector<std::pair<std::size_t, Times>> columns_;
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
  const PhaseColumns phases(runs);
  csv.header(resultRow({}, {}, {}, phases));
  for (const NamedRun& each : runs) {
    for (const Result& result : each.results.cases) {
      csv.row(resultRow(result, each.run->plan(), each.name, phases));
    }
  }
}

void writeShortCsv(QIODevice& out, NamedRuns runs) {
  const auto rowOf = [](const std::string& run, const std::string& job, const Result& result) {
    Row row{{"run", run}, {"job", job}, {"route", result.label}};
    addEstimate(row, "", estimateIn(result.wall));
    const Shape shape = result.spec.settings.shape;
    row.insert(row.end(), {{"gb_per_s", of(result.wall, &Reading::rate)},
                           {"status", result.outcome},
                           {"width", shape.size.width},
                           {"height", shape.size.height},
                           {"depth", shape.size.depth},
                           {"pixel", shape.pixel}});
    return row;
  };
  CsvWriter csv(out);
  csv.header(rowOf({}, {}, {}));
  for (const NamedRun& each : runs) {
    for (const Group& group : each.results.groups) {
      if (group.role != Role::chosen) continue;
      for (const std::size_t index : group.cases)
        csv.row(rowOf(each.name, group.title, each.results.cases[index]));
    }
  }
}

void writeSamplesCsv(QIODevice& out, NamedRuns runs) {
  CsvWriter csv(out);
  const PhaseColumns phases(runs);
  csv.header(SampleRow({}, {}, {}, {}, phases).row());
  for (const NamedRun& each : runs) {
    for (const Result& result : each.results.cases) {
      if (!result.wall) continue;
      const Record& record = each.run->records()[result.caseIndex];
      SampleRow row(result.spec.id(), each.run->plan().device.name, each.name, record.samples,
                    phases);
      std::size_t index = 0;
      for (std::size_t round = 0; round < record.roundSizes.size(); ++round) {
        for (const std::size_t end = index + record.roundSizes[round]; index < end; ++index) {
          csv.row(row.with(round, index));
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
