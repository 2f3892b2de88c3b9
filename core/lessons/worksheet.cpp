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
  for (std::size_t i = 0; lesson.numbered && i < lesson.cases.size(); ++i) {
    if (const auto found = cases.find(lesson.cases[i].name); found != cases.end())
      results.cases.at(found->second).label.insert(0, fmt::format("{} ", i + 1));
  }
}

Trial::Trial(const Lesson& lesson, Origin from, std::shared_ptr<const Run> measured,
             OptionValues changed)
    : LessonRun(lesson, from, std::move(measured), std::move(changed)) {
  for (const Claim& claim : lesson.claims) judgements.push_back(judge(claim, *run, results, cases));
}

std::string LessonRun::heading() const {
  if (origin == Origin::recording)
    return fmt::format("Recorded {}", describe(run->plan().device.type));
  const std::string whose = edited ? "Your edited kernel" : "Your run";
  return changes.empty() ? whose : whose + " with " + describe(changes);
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
  if (origin == Origin::recording) {
    data.subtitle =
        fmt::format("Recording · driver {} · {}", run->plan().device.driverVersion, data.subtitle);
  }
  return data;
}

void Worksheet::add(Trial trial) {
  const auto live = std::ranges::count(trials, Origin::live, &Trial::origin);
  if (live > 0 && stoppedEmpty(*trial.run)) return;
  // A run that was stopped has not answered the prediction.
  const bool firstStays = live > 0 && !trials.front().run->stopped();
  const auto place = trials.erase(trials.begin() + (firstStays ? 1 : 0), trials.begin() + live);
  trials.insert(place, std::move(trial));
}

std::string Worksheet::score() const {
  if (trials.empty()) return {};
  std::size_t made = 0;
  std::size_t decided = 0;
  std::size_t right = 0;
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    if (!prediction(i)) continue;
    const Ruling ruling = trials.front().judgements[i].ruling;
    ++made;
    decided += ruling == Ruling::holds || ruling == Ruling::doesNotHold ? 1U : 0U;
    right += ruling == prediction(i) ? 1U : 0U;
  }
  if (made == 0) return {};
  return fmt::format("Predictions: {} made, {} decided by {}, {} right.", made, decided,
                     trials.front().origin == Origin::live ? "your run" : "the first recording",
                     right);
}

}  // namespace clferry
