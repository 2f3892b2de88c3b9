#include "core/lessons/class/class_report.hpp"

#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/charts/chart_spread.hpp"
#include "core/base/wording.hpp"
#include "core/lessons/class/marks.hpp"

namespace clferry {
namespace {

using report::Content;
using report::Heading;

/// How many gave each ruling on a claim.
struct Tally {
  std::size_t holds = 0;
  std::size_t fails = 0;

  void add(std::optional<Ruling> ruling) {
    holds += ruling == Ruling::holds ? 1U : 0U;
    fails += ruling == Ruling::doesNotHold ? 1U : 0U;
  }

  /// Its bar is blue for those who say that it holds, orange for the others, and grey for neither.
  [[nodiscard]] report::Cell cell(std::size_t students, std::string_view otherwise) const {
    const auto share = [&](std::size_t count) {
      return static_cast<double>(count) / static_cast<double>(students);
    };
    const std::size_t neither = students - holds - fails;
    std::vector<std::string> parts;
    for (const auto& [count, word] : {std::pair<std::size_t, std::string_view>(holds, "yes"),
                                      {fails, "no"},
                                      {neither, otherwise}}) {
      if (count > 0) parts.push_back(fmt::format("{} {}", count, word));
    }
    return {.text = fmt::format("{}", fmt::join(parts, ", ")),
            .pieces = {{share(holds), 0}, {share(fails), 1}, {share(neither), 6}}};
  }
};

struct ClaimInRoom {
  std::size_t number = 0;
  std::string says;
  Tally predicted{};
  Tally found{};
  Score score{};
};

std::vector<ClaimInRoom> claimsIn(const Room& room) {
  std::vector<ClaimInRoom> claims;
  for (const std::string& says : room.lesson().claims) {
    const std::size_t index = claims.size();
    ClaimInRoom& claim = claims.emplace_back(ClaimInRoom{index + 1, says});
    for (const Student& each : room.students) {
      claim.predicted.add(each.work.predictions[index]);
      claim.found.add(each.work.verdict(index));
      claim.score.add(each.work.predictions[index], each.work.verdict(index));
    }
  }
  return claims;
}

std::string rightOfDecided(const Score& score) {
  return score.decided == 0 ? "" : fmt::format("{} of {}", score.right, score.decided);
}

report::Table spreadTable(const ChartData& machines) {
  report::Table table{
      {{"Route", {}, Content::name}, {"Machines"}, {"Fastest"}, {"Median"}, {"Slowest"}}, {}};
  const auto* bars = std::get_if<Bars>(&machines.content);
  for (const Bar& bar : bars == nullptr ? Bars() : *bars) {
    if (table.groups.empty() || table.groups.back().title != bar.job)
      table.groups.push_back({bar.job});
    const auto& dots = bar.spread.value().runs;
    const auto [fastest, slowest] = std::ranges::minmax(dots, {}, &Spread::Member::median);
    table.addTexts({bar.name, formatCount(dots.size()), formatTime(fastest.median),
                    formatTime(bar.estimate.value().median), formatTime(slowest.median)});
  }
  return table;
}

}  // namespace

std::string headlineOf(const Room& room) {
  const std::vector claims = claimsIn(room);
  Score all;
  for (const ClaimInRoom& claim : claims) {
    all.decided += claim.score.decided;
    all.right += claim.score.right;
  }
  const std::string who =
      countOf(room.students.size(), "hand-in") + " of " + inQuotes(room.lesson().title);
  if (all.decided == 0) return who + ", with no prediction that a run decided.";
  const auto wrong = [](const ClaimInRoom& each) { return each.score.decided - each.score.right; };
  const ClaimInRoom& worst = *std::ranges::max_element(claims, {}, wrong);
  return fmt::format("{}: {} decided predictions were right{}.", who, rightOfDecided(all),
                     wrong(worst) == 0 ? ""
                                       : fmt::format(", and claim {} surprised {}", worst.number,
                                                     countOf(wrong(worst), "student")));
}

report::Table claimsOf(const Room& room) {
  const std::size_t students = room.students.size();
  const report::Columns<ClaimInRoom> columns{
      {{"#"}, [](const ClaimInRoom& each) { return formatCount(each.number); }},
      {{"Claim", {}, Content::sentence}, &ClaimInRoom::says},
      {{"Predicted to hold", "What the students said before they ran it", Content::share},
       [=](const ClaimInRoom& each) { return each.predicted.cell(students, "blank"); }},
      {{"Held when run", "What each student's first run found. Open means that it could not decide",
        Content::share},
       [=](const ClaimInRoom& each) { return each.found.cell(students, "open"); }},
      {{"Right", "Of the predictions that the student's own run decided"},
       [](const ClaimInRoom& each) { return rightOfDecided(each.score); }}};
  report::Table table = tableWith(columns);
  for (const ClaimInRoom& claim : claimsIn(room)) table.add(rowOf(columns, claim));
  return table;
}

ChartData machinesOf(const Room& room) {
  std::map<std::string, std::size_t> jobs;
  std::map<std::pair<std::string, std::string>, std::size_t> cases;
  std::multimap<std::pair<std::size_t, std::size_t>, Bar> dots;
  for (const Student& each : room.students) {
    if (each.work.runs.empty()) continue;
    const HandIn::Measured& run = each.work.runs.front();
    for (const HandIn::Time& time : run.times) {
      const std::pair place{jobs.try_emplace(time.job, jobs.size()).first->second,
                            cases.try_emplace({time.name, time.label}, cases.size()).first->second};
      if (!time.median) continue;
      Bar bar{{0, time.name + ", " + time.job, time.label, each.work.student + ", " + run.device},
              Estimate{*time.median},
              {},
              {}};
      bar.job = time.job;
      bar.name = time.label;
      dots.emplace(place, std::move(bar));
    }
  }
  ChartData chart{
      ChartKind::comparison, "Time for one frame on each machine", room.lesson().title, {}};
  if (dots.empty()) return chart;
  if (jobs.size() == 1) chart.subtitle += " · " + jobs.begin()->first;
  Bars bars;
  for (auto& [place, bar] : dots) bars.push_back(std::move(bar));
  chart.content = std::move(bars);
  chart = asSpread(std::move(chart), {});
  chart.legend.clear();
  chart.logarithmic = true;
  return chart;
}

report::Document answersOf(const Room& room) {
  report::Document document;
  document.say(room.lesson().question, report::Tone::answer);
  for (const auto& [work, file] : room.students) {
    const std::string right = rightOfDecided(scoreOf(work));
    const std::string run = work.runs.empty()
                                ? "None: only the recordings"
                                : work.runs.front().device + "; " + work.runs.front().settings;
    document.add(report::Finding{.title = work.student,
                                 .text = work.answer.empty() ? "(No answer)" : work.answer,
                                 .lines = {{"Right", right}, {"Run", run}}});
  }
  return document;
}

report::Table kernelsOf(const Room& room) {
  struct Entry {
    const HandIn* work;
    KernelMark mark;
  };
  std::vector<Entry> entries;
  for (const Student& each : room.students) {
    if (const auto mark = kernelMarkOf(each.work)) entries.push_back({&each.work, *mark});
  }
  std::ranges::stable_sort(entries, {}, [](const Entry& each) {
    return each.mark.ratio().value_or(std::numeric_limits<double>::max());
  });
  const report::Columns<Entry> columns{
      {{"Student", {}, Content::name}, [](const Entry& each) { return each.work->student; }},
      {{"Their kernel", "The median time in their latest run"},
       [](const Entry& each) {
         const HandIn::Time& own = each.mark.own;
         return own.outcome == Outcome::ok && own.median
                    ? report::Cell{formatTime(*own.median)}
                    : report::Cell{std::string(name(own.outcome)), report::Tone::bad};
       }},
      {{"Best built-in", "The fastest of the lesson's other kernels in the same run"},
       [](const Entry& each) {
         return each.mark.rival ? formatTime(each.mark.rival->median.value()) : "";
       }},
      {{"Against it", "This ranks the kernels, since machines differ", Content::time},
       [](const Entry& each) {
         const auto ratio = each.mark.ratio();
         return report::Cell{.text = ratio ? formatFactor(*ratio) : "", .bar = ratio, .colour = 0};
       }},
      {{"Run", {}, Content::note}, [](const Entry& each) {
         return each.work->runs.back().settings + "; " + each.work->runs.back().device;
       }}};
  report::Table table = tableWith(columns);
  for (const Entry& entry : entries) table.add(rowOf(columns, entry));
  return table;
}

report::Table skippedOf(const Gathering& gathering) {
  report::Table table{{{"File", {}, Content::name}, {"Why it is skipped", {}, Content::sentence}}};
  for (const auto& [file, reason, instead] : gathering.skipped) {
    table.addTexts({file, report::sentenceOf(instead.empty()
                                                 ? reason
                                                 : fmt::format("{}; {} counts", reason, instead))});
  }
  return table;
}

report::Document documentOf(const Gathering& gathering,
                            const std::function<report::Picture(const ChartData&)>& draw) {
  report::Document page{.title = "The class"};
  for (const Room& room : gathering.rooms) {
    page.add(Heading{room.lesson().title});
    page.say(headlineOf(room), report::Tone::answer);
    page.add(claimsOf(room));
    page.add(Heading{"Machines", Heading::Level::subsection});
    page.add(draw ? report::Block(draw(machinesOf(room))) : spreadTable(machinesOf(room)));
    if (report::Table kernels = kernelsOf(room); kernels.hasRows())
      page.append({{Heading{"Kernels", Heading::Level::subsection}, std::move(kernels)}});
    page.add(Heading{"Answers", Heading::Level::subsection});
    page.append(answersOf(room));
  }
  if (!gathering.skipped.empty()) page.append({{Heading{"Skipped"}, skippedOf(gathering)}});
  return page;
}

}  // namespace clferry
