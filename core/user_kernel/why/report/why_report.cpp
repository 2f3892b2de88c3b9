#include "core/user_kernel/why/report/why_report.hpp"

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/user_kernel/planning/configurations.hpp"
#include "core/user_kernel/why/what_ifs/taking.hpp"

namespace clferry::user {
namespace {

using report::Content;
using report::Heading;

std::string labelOf(const WhatIf& whatIf, const Why& why) {
  std::string label =
      describe(whatIf.rewrite(), why.basis.description().launches.front().range.size());
  if (!label.starts_with('-')) label = report::sentenceOf(label);
  if (label.ends_with('.')) label.pop_back();
  return label;
}

std::string intervalOf(const std::optional<Interval<double>>& interval, double scale = 1) {
  if (!interval) return {};
  return fmt::format("{} to {}", formatNumber(interval->low * scale),
                     formatNumber(interval->high * scale));
}

std::string withInterval(const std::string& figure, const std::string& interval) {
  return interval.empty() ? figure : fmt::format("{} (95%: {})", figure, interval);
}

std::string noteOn(const WhatIf& whatIf) {
  if (whatIf.status == Outcome::cancelled) return "not measured";
  if (whatIf.status != Outcome::ok) return "dropped: " + whatIf.reason;
  return whatIf.error ? fmt::format("right, within {:.2g}", *whatIf.error) : "identical result";
}

std::string inBillions(const Pace& pace, std::string_view unit) {
  return withInterval(fmt::format("{} {}", formatNumber(pace.perSecond() / 1e9), unit),
                      intervalOf(pace.interval(), 1e-9));
}

void addSources(report::Document& document, const Why& why, bool all) {
  constexpr std::ptrdiff_t longestInTerminal = 70;
  for (const WhatIf& each : why.whatIfs) {
    if (!each.wins() || (!all && &each != why.winner())) continue;
    const std::string source = sourceOf(each, why.basis);
    if (all) document.add(Heading{labelOf(each, why), Heading::Level::folded});
    if (all || std::ranges::count(source, '\n') <= longestInTerminal)
      document.add(report::Code{source + '\n'});
  }
}

}  // namespace

report::Table whatIfTableOf(const Why& why) {
  const report::Columns<WhatIf> columns{
      {{"Rewrite", "What was changed", Content::name},
       [&](const WhatIf& each) { return labelOf(each, why); }},
      {{"Groups", "The best that were found for it, with any defines", Content::name},
       [&](const WhatIf& each) {
         return each.gain ? labelOf(withoutRewrite(each.configuration), why.basis.description())
                          : "";
       }},
      {{"Gain", "How many times as fast as the kernel as given, in turns with it"},
       [](const WhatIf& each) {
         return report::Cell{each.gain ? formatNumber(each.ratio()) + "×" : "",
                             each.wins() ? report::Tone::good : report::Tone::plain};
       }},
      {{"95% interval", "Of the gain"},
       [](const WhatIf& each) { return each.gain ? intervalOf(each.gain->interval) : ""; }},
      {{"Notes", "Its result against the right one", Content::note}, [](const WhatIf& each) {
         constexpr std::size_t longest = 90;
         const std::string note = noteOn(each);
         const std::size_t end = note.size() > longest ? note.rfind(' ', longest) : note.size();
         return report::Cell{.text = note.substr(0, end) + (end < note.size() ? "…" : ""),
                             .tone = report::Tone::quiet,
                             .tip = note};
       }}};
  report::Table table = tableWith(columns);
  for (std::size_t place = 0; place < why.whatIfs.size(); ++place)
    table.add(rowOf(columns, why.whatIfs[place], place));
  return table;
}

std::string whatIfVerdictOf(const Why& why) {
  const WhatIf* best = why.winner();
  if (best == nullptr) {
    if (why.whatIfs.empty() || !why.whatIfs.front().gain) return {};
    return "No rewrite is clearly faster than the kernel as given.";
  }
  std::string verdict = fmt::format("{}: {} as {}.", labelOf(*best, why),
                                    withInterval(formatNumber(best->ratio()) + " times as fast",
                                                 intervalOf(best->gain->interval)),
                                    inQuotes(why.basis.given.label));
  if (best->overRival) {
    verdict += fmt::format(" That is {} of the speed of clferry's {}.",
                           withInterval(formatPercent(best->overRival->ratio),
                                        intervalOf(best->overRival->interval, 100)),
                           inQuotes(why.basis.rival.value().benchmark.shownLabel()));
  }
  return verdict;
}

std::string sentenceOf(const Roofline& roofline) {
  const Pace& given = roofline.points.front().operations;
  const double roof = roofline.roofAt(roofline.operationsPerByte);
  return fmt::format(
      "Measured here, this device copies {} and calculates {}. At {} operations for each byte "
      "(simulated), {} is the kernel's limit, and it reaches {} of that.",
      inBillions(roofline.limits.bytes, "GB/s"),
      inBillions(roofline.limits.operations, "billion operations a second"),
      formatNumber(roofline.operationsPerByte),
      roofline.operationsPerByte < roofline.ridge() ? "memory" : "arithmetic",
      withInterval(formatPercent(given.perSecond() / roof),
                   intervalOf(given.interval(), 100 / roof)));
}

report::Document documentOf(const Why& why, const std::optional<WhyPictures>& pictures) {
  report::Document document;
  const Counted counted = why.counted.value_or(Counted());
  document.add(Heading{"What holds back " + inQuotes(why.basis.given.label)});
  document.append(causesOf(counted, pictures ? pictures->ofCause : DrawCause()));
  document.append(linesOf(counted));
  if (const auto roofline = why.roofline()) {
    document.add(Heading{"Roofline"});
    document.say(sentenceOf(*roofline));
    if (pictures) document.add(pictures->roofline);
  }
  if (why.whatIfs.empty()) return document;
  document.add(Heading{"What-ifs (measured on this device)"});
  document.add(whatIfTableOf(why));
  if (!pictures) addSources(document, why, false);
  document.say(whatIfVerdictOf(why), report::Tone::answer);
  if (pictures) addSources(document, why, true);
  return document;
}

}  // namespace clferry::user
