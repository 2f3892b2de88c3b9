#include "core/lessons/worksheet.hpp"

#include <fmt/format.h>

#include "core/run/empty_run.hpp"

namespace clferry {

LessonRun::LessonRun(const Lesson& lesson, Origin from, std::shared_ptr<const Run> measured,
                     OptionValues changed)
    : origin(from),
      run(std::move(measured)),
      changes(std::move(changed)),
      edited(lesson.kernel && run->plan().kernel &&
             run->plan().kernel.value().source != user::sourceOf(lesson.kernel->sourcePath)),
      results(resultsOf(*run)),
      cases(findCases(lesson, changes, run->plan())) {
  for (std::size_t i = 0; i < lesson.cases.size(); ++i) {
    const auto found = cases.find(lesson.cases[i].name);
    if (found == cases.end()) continue;
    order.push_back(found->second);
    results.cases.at(found->second).colour = i;
    if (lesson.numbered) results.cases.at(found->second).label.insert(0, fmt::format("{} ", i + 1));
  }
}

JudgedRun::JudgedRun(const Lesson& lesson, Origin from, std::shared_ptr<const Run> measured,
                     OptionValues changed)
    : LessonRun(lesson, from, std::move(measured), std::move(changed)) {
  for (const Claim& claim : lesson.claims) judgements.push_back(judge(claim, *run, results, cases));
}

std::string LessonRun::heading() const {
  if (origin == Origin::recording)
    return fmt::format("Recorded {}", describe(run->plan().device.type));
  const std::string whose = edited ? "Your edited kernel" : "Your run";
  return changes.empty() ? whose : whose + " with " + inPlainWords(changes);
}

std::string LessonRun::provenance() const {
  const DeviceInfo& device = run->plan().device;
  auto text = device.name;
  if (device.type == DeviceType::cpu) text += fmt::format(", {} cores", device.computeUnits);
  text += fmt::format("; {}, driver {}", device.platform.name, device.driverVersion);
  if (run->stopped()) text += "; stopped early";
  return origin == Origin::live ? text : text + "; recorded " + run->start().time.substr(0, 10);
}

ChartData LessonRun::chart(const LessonChart& wanted) const {
  const auto named = cases.find(wanted.caseName);
  ChartData data = chartOf(wanted.kind, *run, results,
                           named == cases.end() ? defaultChoice(results) : named->second);
  if (auto* bars = std::get_if<Bars>(&data.content); bars != nullptr) {
    const auto placeOf = [&](const Bar& bar) {
      return std::ranges::find(order, bar.caseIndex) - order.begin();
    };
    std::ranges::stable_sort(*bars, {}, placeOf);
    std::map<std::string, std::ptrdiff_t> jobs;
    for (const Bar& bar : *bars) jobs.try_emplace(bar.job, placeOf(bar));
    std::ranges::stable_sort(*bars, {}, [&](const Bar& bar) { return jobs.at(bar.job); });
  }
  if (origin == Origin::recording) {
    data.subtitle =
        fmt::format("Recording · driver {} · {}", run->plan().device.driverVersion, data.subtitle);
  }
  return data;
}

void Worksheet::add(JudgedRun judged) {
  const auto live = std::ranges::count(runs, Origin::live, &JudgedRun::origin);
  if (live > 0 && stoppedEmpty(*judged.run)) return;
  // A run that was stopped has not answered the prediction.
  const bool firstStays = live > 0 && !runs.front().run->stopped();
  const auto place = runs.erase(runs.begin() + (firstStays ? 1 : 0), runs.begin() + live);
  runs.insert(place, std::move(judged));
}

void Score::add(std::optional<Ruling> prediction, std::optional<Ruling> verdict) {
  if (!prediction) return;
  ++made;
  if (verdict != Ruling::holds && verdict != Ruling::doesNotHold) return;
  ++decided;
  right += verdict == prediction ? 1U : 0U;
}

std::string Worksheet::score() const {
  if (runs.empty()) return {};
  Score all;
  for (std::size_t i = 0; i < lesson.claims.size(); ++i)
    all.add(prediction(i), runs.front().judgements[i].ruling);
  if (all.made == 0) return {};
  return fmt::format("Predictions: {} made, {} decided by {}, {} right.", all.made, all.decided,
                     runs.front().origin == Origin::live ? "your run" : "the first recording",
                     all.right);
}

}  // namespace clferry
