#include "core/analysis/changes/change_text.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/results/result_table.hpp"
#include "core/base/wording.hpp"

namespace clferry {
namespace {

std::string medianText(const Result* result) {
  return result == nullptr ? "" : medianCell(*result).text;
}

std::string noteOn(const Change& change) {
  if (change.before == nullptr) return "not in the baseline";
  if (change.after == nullptr) return "only in the baseline";
  const auto notOk = [](const Result* result) {
    return result->outcome.value_or(Outcome::ok) != Outcome::ok;
  };
  if (notOk(change.after)) {
    return fmt::format("{}: {}", name(*change.after->outcome), change.after->reason);
  }
  if (notOk(change.before)) return fmt::format("{} in the baseline", name(*change.before->outcome));
  std::vector<std::string> notes;
  if (change.comparison && !change.comparison->interval) notes.emplace_back("too few rounds");
  if (change.machine && std::abs(std::log(*change.machine)) > std::log1p(defaultMargin)) {
    notes.push_back("the machine was " + formatFactor(*change.machine));
  }
  if (change.comparison && change.before->variant != change.after->variant) {
    notes.push_back("the baseline used " + change.before->variant);
  }
  return fmt::format("{}", fmt::join(notes, "; "));
}

/// It marks a reference, which `summaryOf` does not count.
std::string titleOf(const Change& change) {
  const Case& spec = change.either().spec;
  return spec.id() + (spec.role == Role::reference ? " (reference)" : "");
}

report::Cell verdictCell(const Change& change) {
  using enum report::Tone;
  if (!change.comparison) return {};
  const Verdict verdict = change.comparison->verdict;
  return {std::string(name(verdict)),
          std::array{plain, good, bad, quiet}.at(static_cast<std::size_t>(verdict))};
}

std::optional<Rate> bestRateOn(Path path, const Results& results) {
  std::optional<Rate> best;
  for (const Result& result : results.cases) {
    if (result.spec.benchmark.path != path || !result.wall || !result.wall->rate) continue;
    if (!best || result.wall->rate->gbPerSecond > best->gbPerSecond) best = result.wall->rate;
  }
  return best;
}

/// Where one device has memory of its own, and the other shares the host's.
std::string busSentence(const Changes& changes) {
  const auto hasBus = [](const NamedRun* each) {
    const DeviceInfo& device = each->run->plan().device;
    return device.type != DeviceType::cpu && !device.unifiedMemory;
  };
  if (hasBus(changes.baseline) == hasBus(changes.run)) return {};
  const NamedRun& card = *(hasBus(changes.run) ? changes.run : changes.baseline);
  std::string text = "The GPU has its own memory, so its uploads and downloads cross the PCIe bus";
  if (const auto across = bestRateOn(Path::toDevice, card.results))
    text += ", here at up to " + formatRate(*across);
  if (const auto inside = bestRateOn(Path::onDevice, card.results))
    text += ", while work inside it reaches " + formatRate(*inside);
  return text + ". The other device shares the host's memory, and has no bus to cross.";
}

std::string driftSentence(const Changes& changes) {
  if (!sameMachine(*changes.baseline->run, *changes.run->run)) return {};
  std::vector<double> ratios;
  for (const Change& change : changes.cases) {
    if (change.control) ratios.push_back(*change.control);
  }
  if (ratios.empty()) return "No control applies, so the verdicts do not allow for drift.";
  std::ranges::sort(ratios);
  const double ratio = ratios[ratios.size() / 2];
  if (verdictOf({ratio, ratio}) == Verdict::same) {
    return fmt::format("The machine held steady: a plain copy on it was {}.", formatFactor(ratio));
  }
  return fmt::format(
      "The machine itself moved: a plain copy on it was {}. Verdicts allow for that.",
      formatFactor(ratio));
}

}  // namespace

report::Columns<Change> changeColumns() {
  using report::Content;
  return {{{"Case", {}, Content::name}, titleOf},
          {{"Baseline", "The baseline's median"},
           [](const Change& each) { return medianText(each.before); }},
          {{"Median time", "This run's median"},
           [](const Change& each) { return medianText(each.after); }},
          {{"Change", "How much faster or slower this run was than the baseline"},
           [](const Change& each) {
             return each.comparison ? formatFactor(each.comparison->ratio) : "";
           }},
          {{"95% interval", "Where the true change lies, allowing for the machine's drift"},
           [](const Change& each) {
             const auto interval = each.comparison.value_or(Comparison()).interval;
             return interval ? formatFactors(*interval) : "";
           }},
          {{"Verdict", "Same, faster or slower if the whole interval lies within or beyond 5%"},
           verdictCell},
          {{"Notes", "Why there is no verdict, and how far the machine moved", Content::note},
           [](const Change& each) { return report::Cell{noteOn(each), report::Tone::quiet}; }}};
}

report::Table comparedTable(const Results& later, const Changes& changes) {
  report::Columns<Result> columns = resultColumns(later);
  const report::ColumnOf<Result> notes = columns.back();
  columns.erase(columns.begin() + 3, columns.end());  // The rank, the route and its time stay.
  static const auto ofChanges = changeColumns();
  for (const auto& [column, cell] : ofChanges) {
    if (!column.hasFigures() || column.title == columns[2].column.title) continue;
    columns.emplace_back(column, [&changes, &fill = cell](const Result& each) {
      return fill(changes.cases.at(each.caseIndex));
    });
  }
  columns.emplace_back(notes.column, [&](const Result& each) {
    report::Cell note = notes.cell(each);
    if (auto why = noteOn(changes.cases.at(each.caseIndex)); !why.empty()) note.text = why;
    return note;
  });
  return groupedTable(columns, later);
}

std::string summaryOf(const Changes& changes) {
  std::map<Verdict, std::size_t> counts;
  const Change* most = nullptr;
  const auto sizeOf = [](const Change& each) { return std::abs(std::log(each.comparison->ratio)); };
  for (const Change& change : changes.cases) {
    if (!change.comparison || change.after->spec.role != Role::chosen) continue;
    const Verdict verdict = change.comparison->verdict;
    ++counts[verdict];
    if (verdict != Verdict::faster && verdict != Verdict::slower) continue;
    if (most == nullptr || sizeOf(change) > sizeOf(*most)) most = &change;
  }
  const std::string baseline = inQuotes(changes.baseline->name);
  if (counts.empty()) return fmt::format("No chosen case has figures in {} too.", baseline);
  std::vector<std::string> parts;
  for (const auto verdict :
       {Verdict::slower, Verdict::faster, Verdict::same, Verdict::inconclusive}) {
    if (counts[verdict] > 0) parts.push_back(fmt::format("{} {}", counts[verdict], name(verdict)));
  }
  auto text = fmt::format("Against {}: {}.", baseline, fmt::join(parts, ", "));
  if (most == nullptr) return text;
  const double ratio = most->comparison->ratio;
  return fmt::format("{} {} differs most: {} times as {}.", text, inQuotes(most->after->label),
                     formatNumber(std::max(ratio, 1 / ratio)), ratio > 1 ? "slow" : "fast");
}

std::string gateRemarkOn(const Change& change, double tolerance) {
  const std::string id = change.either().spec.id();
  const std::string ratio = formatNumber(change.comparison.value_or(Comparison()).ratio);
  if (isRegression(change, tolerance)) {
    return change.after->outcome == Outcome::ok
               ? fmt::format("regression: {} takes {} times as long", id, ratio)
               : fmt::format("regression: {} is {}", id, noteOn(change));
  }
  if (change.either().spec.role != Role::chosen) return {};
  if (!change.comparison) {
    const auto timed = [](const Result* result) { return result != nullptr && result->wall; };
    if (!timed(change.before) && !timed(change.after)) return {};
    return fmt::format("{} was not judged, as it is {}", id, noteOn(change));
  }
  if (change.comparison->ratio <= 1 + tolerance) return {};
  return fmt::format(
      "{} takes {} times as long, which noise or drift may explain; more iterations would tell", id,
      ratio);
}

std::string describeDifferences(std::span<const Run* const> runs) {
  std::string text;
  for (const auto& [what, values] : differencesOf(runs)) {
    text += fmt::format("{}{}: {}.", text.empty() ? "" : " ", what, values);
  }
  return text;
}

std::vector<std::string> caveatsOf(const Changes& changes) {
  const std::string differences =
      describeDifferences(std::array{changes.baseline->run.get(), changes.run->run.get()});
  std::vector<std::string> caveats{differences.empty() ? "Device, driver and settings are the same."
                                                       : differences};
  if (auto bus = busSentence(changes); !bus.empty()) caveats.insert(caveats.begin(), bus);
  if (auto drift = driftSentence(changes); !drift.empty()) caveats.push_back(std::move(drift));
  return caveats;
}

}  // namespace clferry
