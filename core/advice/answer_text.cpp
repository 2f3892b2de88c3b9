#include "core/advice/answer_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"

namespace clferry::advice {
namespace {

std::string_view plainRoute(const Question& question) {
  return names("a plain write", "a plain read", "a plain write and read")
      .at(static_cast<std::size_t>(question.direction));
}

std::string gainText(const Comparison& gain) {
  const Interval<double> interval = gain.interval.value();
  return fmt::format("{}× ({} to {})", formatNumber(gain.ratio), formatNumber(interval.low),
                     formatNumber(interval.high));
}

std::string againstPlain(const Ranked& route, const Question& question) {
  if (route.plain) return fmt::format(", and nothing beats {}", plainRoute(question));
  if (!route.gain) return {};
  if (route.gain->verdict == Verdict::slower) {
    return fmt::format(", {} times as fast as {}", formatNumber(route.gain->ratio),
                       plainRoute(question));
  }
  return fmt::format(", though it is not clearly faster than {}", plainRoute(question));
}

std::string tieText(const Answer& answer) {
  const auto others = std::ranges::count_if(
      std::span(answer.routes).subspan(1), [](const Ranked& each) { return each.rank.place == 1; });
  if (others == 0) return {};
  return others == 1 ? fmt::format(" {} ties with it.", inQuotes(answer.routes[1].label))
                     : fmt::format(" {} other routes tie with it.", others);
}

std::string medianText(const Ranked& route) { return formatTime(route.timing.estimate.median); }

std::string marginText(const Ranked& route) {
  return formatMargin(route.timing.estimate.margin().value());
}

std::string frameRateText(const Ranked& route) {
  return formatNumber(std::chrono::seconds(1) / route.timing.estimate.median);
}

/// A star marks a figure from too few samples.
report::Cell budgetCell(double share, bool sound) {
  return {.text = (sound ? "" : "*") + formatPercent(share),
          .tone = share > 1 ? report::Tone::bad : report::Tone::plain,
          .bar = share,
          .colour = 0};
}

/// Those of a transfer, or of a whole job.
report::Columns<Ranked> columnsFor(const Question& question) {
  using report::Content;
  const Millis budget = question.budget();
  report::Columns<Ranked> columns{
      {{"#", "Routes that the measurement cannot part share a place, marked ="},
       [](const Ranked& each) { return describe(each.rank); }},
      {{"Route", "How the frame travels", Content::name},
       [](const Ranked& each) {
         const BenchmarkInfo& benchmark = each.spec.benchmark;
         return report::Cell{.text = each.label, .tip = benchmark.key + ": " + benchmark.sentence};
       }},
      {{"Median time", "The time for a frame. Without your kernel, that includes its first use"},
       medianText},
      {{"Give or take", "How far the median may move in another run"}, marginText}};
  const report::ColumnOf<Ranked> share{
      {"Of budget", "The median's share of the time between two frames", Content::share},
      [budget](const Ranked& each) {
        return budgetCell(each.timing.estimate.median / budget, true);
      }};
  const report::ColumnOf<Ranked> gain{
      {"Gain", "How many times as fast as a plain write or read, with its 95% interval"},
      [](const Ranked& each) {
        return each.gain ? gainText(*each.gain) : each.plain ? "plain" : "";
      }};
  const report::Columns<Ranked> ofJob{
      {{"Frames/s", "The most frames a second that it can carry"}, frameRateText},
      {{"Latency", "From handing a frame over to having its result"},
       [](const Ranked& each) { return each.job ? formatTime(each.job->latency) : ""; }},
      {{"Limited by", "The stage that takes longest", Content::name},
       [](const Ranked& each) {
         return std::string(each.job && each.job->limit() ? name(each.job->limit().value()) : "");
       }},
      share,
      gain};
  const report::Columns<Ranked> ofTransfer{
      share,
      {{"Slowest 1%", "One frame in a hundred takes longer than this"},
       [](const Ranked& each) {
         return (each.p99Sound() ? "" : "*") + formatTime(each.timing.p99);
       }},
      {{"Of budget", "The same for the slowest 1%: its share of the time between two frames",
        Content::share},
       [budget](const Ranked& each) {
         return budgetCell(each.timing.p99 / budget, each.p99Sound());
       }},
      gain,
      {{"Samples", "Clear losers are dropped early, so they have fewer"},
       [](const Ranked& each) { return formatCount(each.timing.samples); }}};
  std::ranges::copy(question.kernel ? ofJob : ofTransfer, std::back_inserter(columns));
  return columns;
}

/// What the figures cover.
std::string scopeText(const Ranked& route) {
  if (!route.job) return " This covers the transfer alone: your kernel's time comes on top.";
  auto text = fmt::format(" With your kernel, that is {} frames/s and a latency of {}.",
                          frameRateText(route), formatTime(route.job->latency));
  const auto limit = route.job->limit();
  if (!limit) return text;
  std::vector<std::string> stages;
  for (const auto& [stage, time] : route.job->stages)
    stages.push_back(fmt::format("{} {}", name(stage), formatTime(time)));
  return text + fmt::format(" The {} limits it{}: {}.", name(*limit),
                            route.spec.benchmark.path == Path::stream ? ". Without overlap" : "",
                            fmt::join(stages, ", "));
}

std::string nameOf(const LeftOut& route, const Question& question) {
  if (question.request[setting::object].size() == 1) return route.spec.benchmark.key;
  return fmt::format("{} ({})", route.spec.benchmark.key,
                     name(route.spec.settings[setting::object].value()));
}

/// A line for each cause, with the routes that share it.
std::vector<std::string> linesOf(const Answer& answer, bool problems) {
  std::map<std::pair<std::string, std::string>, std::vector<std::string>> causes;
  for (const LeftOut& route : answer.leftOut) {
    if (route.isProblem() != problems) continue;
    std::string what = route.outcome == Outcome::cancelled ? "Not measured" : "Left out";
    if (problems && route.outcome != Outcome::cancelled) {
      what = fmt::format("Failed ({})", name(route.outcome.value()));
    }
    auto& names = causes[{what, route.reason}];
    // A route's slabs share its name.
    if (auto own = nameOf(route, answer.question); std::ranges::count(names, own) == 0)
      names.push_back(std::move(own));
  }
  std::vector<std::string> lines;
  lines.reserve(causes.size());
  for (const auto& [cause, routes] : causes) {
    lines.push_back(fmt::format("{}: {}; {}.", cause.first, fmt::join(routes, ", "), cause.second));
  }
  return lines;
}

}  // namespace

report::Table routesOf(const Answer& answer) {
  const report::Columns<Ranked> columns = columnsFor(answer.question);
  report::Table table = tableWith(columns);
  for (std::size_t place = 0; const Ranked& route : answer.routes)
    table.add(rowOf(columns, route, place++));
  return table;
}

report::Document documentOf(const Answer& answer) {
  report::Document document;
  document.sayAll({answer.device.name, titleOf(answer.question)});
  document.add(routesOf(answer));
  document.sayAll(notesOf(answer), report::Tone::quiet);
  document.say(verdictOf(answer), report::Tone::answer);
  return document;
}

std::string titleOf(const Question& question) {
  const Request& request = question.request;
  const Settings layout = question.layout();
  return fmt::format(
      "{}, {}{}, {} access, {} memory, {} objects",
      question.kernel ? "Up, " + question.kernel->description.name + " and down"
                      : std::string(names("Upload", "Download", "Round trip")
                                        .at(static_cast<std::size_t>(question.direction))),
      describe(layout.shape), describeChanged(layout), name(question.access),
      name(question.allocation),
      request[setting::object].size() > 1 ? "new or reused" : name(request[setting::object].at(0)));
}

std::string verdictOf(const Answer& answer) {
  if (answer.routes.empty()) {
    if (!answer.stopped && answer.leftOut.empty())
      return "There is no advice for this kernel. " + answer.kernelVerdict;
    return answer.stopped ? "Stopped before the routes could be compared."
                          : "No route could be measured, so there is no advice.";
  }
  const Ranked& best = answer.routes.front();
  const Question& question = answer.question;
  const std::string rate = fmt::format("{} frames/s", question.framesPerSecond);
  const std::string choice =
      fmt::format("{}: {} {} a frame{}.{}", inQuotes(best.label), medianText(best),
                  marginText(best), againstPlain(best, question), tieText(answer));
  const std::string shares = fmt::format(
      "{} of the {} budget as a rule, and {} for the slowest 1% of frames{}",
      formatPercent(best.timing.estimate.median / question.budget()), formatTime(question.budget()),
      formatPercent(best.timing.p99 / question.budget()),
      best.p99Sound() ? "" : fmt::format(", from only {} samples", best.timing.samples));
  constexpr auto sentences =
      names("Use {0} It keeps up with {1}, taking {2}.",
            "Use {0} It keeps up with {1} on most frames only, taking {2}.",
            "Use {0} Whether it keeps up with {1} is too close to tell: it takes {2}.",
            "No route keeps up with {1}. The fastest is {0} It takes {2}.");
  const auto pace = static_cast<std::size_t>(paceOf(best, question.budget()));
  const bool ranOut = std::ranges::count(answer.leftOut, Outcome::cancelled, &LeftOut::outcome) > 0;
  const char* doubt = ranOut ? "The time ran out, so this may change. " : "";
  return (answer.stopped ? "Stopped early, so this may change. " : doubt) +
         fmt::format(fmt::runtime(sentences.at(pace)), choice, rate, shares) + scopeText(best);
}

std::vector<std::string> problemsOf(const Answer& answer) { return linesOf(answer, true); }

std::vector<std::string> notesOf(const Answer& answer) {
  std::vector<std::string> notes = linesOf(answer, false);
  if (answer.question.kernel) {
    if (!answer.routes.empty()) notes.insert(notes.begin(), "Your kernel: " + answer.kernelVerdict);
  } else if (!std::ranges::all_of(answer.routes, &Ranked::p99Sound)) {
    notes.insert(
        notes.begin(),
        fmt::format("* Under {} samples, too few to know the slowest 1%: it may be much slower.",
                    samplesForP99));
  }
  return notes;
}

}  // namespace clferry::advice
