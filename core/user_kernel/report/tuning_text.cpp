#include "core/user_kernel/report/tuning_text.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/analysis/results/disputes.hpp"
#include "core/analysis/results/result_table.hpp"
#include "core/analysis/results/result_text.hpp"
#include "core/base/wording.hpp"
#include "core/user_kernel/description/geometry.hpp"
#include "core/user_kernel/description/truth.hpp"

namespace clferry::user {
namespace {

std::string_view outcomeInWords(Outcome outcome) {
  return names("right", "cannot run", "wrong", "failed", "crashed", "hung", "stopped")
      .at(static_cast<std::size_t>(outcome));
}

std::ptrdiff_t timedConfigurations(const Tuning& tuning) {
  return std::ranges::count_if(tuning.results.cases, [](const Result& each) {
    return each.spec.configuration && each.wall;
  });
}

/// Beside clferry's own kernels in the table, the user's best need not be the fastest.
std::string standingOf(const Tuning& tuning) {
  if (std::ranges::any_of(tuning.results.cases, &Result::againstBaseline))
    return "is the fastest of those that agree with the baseline:";
  if (tuning.rows.front() == tuning.winner) return "is the fastest correct configuration:";
  return timedConfigurations(tuning) > 1 ? "is your fastest correct configuration:"
                                         : "is correct, and takes";
}

std::string gainPhrase(const Tuning& tuning, std::size_t winner) {
  const auto gain = tuning.gainOf(winner);
  if (!gain)
    return timedConfigurations(tuning) > 1 ? " It is the baseline, so tuning gained nothing." : "";
  const std::string baseline =
      "the baseline, " + inQuotes(tuning.at(tuning.baseline.value()).label);
  if (!gain->interval || gain->interval->low <= 1)
    return fmt::format(" It is not clearly faster than {}.", baseline);
  return fmt::format(" It is {} times as fast (95%: {} to {}) as {}.", formatNumber(gain->ratio),
                     formatNumber(gain->interval->low), formatNumber(gain->interval->high),
                     baseline);
}

std::string rivalPhrase(const Tuning& tuning, const Result& winner) {
  const auto rival = std::ranges::find_if(tuning.rows, [&](std::size_t index) {
    return !tuning.at(index).spec.configuration && tuning.at(index).wall;
  });
  if (rival == tuning.rows.end()) return {};
  const Comparison against =
      compare(winner.wall.value().timing.estimate, tuning.at(*rival).wall.value().timing.estimate);
  const std::string theirs = "clferry's " + inQuotes(tuning.at(*rival).label);
  if (against.verdict == Verdict::inconclusive)
    return fmt::format(" The times vary too much to compare it with {}.", theirs);
  return fmt::format(
      " It is {} {}.",
      against.verdict == Verdict::same ? "level with" : timesAs(against.ratio) + " as", theirs);
}

std::string failurePhrase(const Tuning& tuning) {
  const auto& cases = tuning.results.cases;
  const auto failed = static_cast<std::size_t>(std::ranges::count_if(
      cases, [](const Result& each) { return each.spec.configuration && each.failed(); }));
  if (failed == 0) return {};
  const bool disagree = std::ranges::any_of(cases, &Result::againstBaseline);
  return fmt::format(" {} failed.{}", countOf(failed, "configuration"),
                     disagree ? " They disagree with the baseline, which may itself be the wrong "
                                "one: give an expected result or a reference kernel."
                              : "");
}

/// Of a struct, the largest of its fields'.
double toleranceOf(const Buffer& result, const Description& description) {
  double usual = usualTolerance(result.type.value_or(Element()).scalar);
  const StructLayout structure = result.structure.value_or(StructLayout());
  for (const StructField& field : structure.fields)
    usual = std::max(usual, usualTolerance(field.scalar));
  return description.tolerance.value_or(usual);
}

/// Empty until a configuration has been launched.
std::string sidesLine(const Tuning& tuning) {
  if (tuning.description().fixedSize)
    return "Its size is fixed, or is given to it as a number, so it is checked at no other.";
  for (const Result& result : tuning.results.cases) {
    const auto side = [&](std::string_view key) {
      return static_cast<std::uint32_t>(result.parameters.at(std::string(key)));
    };
    if (!std::ranges::all_of(smallSideParameters, [&](std::string_view key) {
          return result.parameters.contains(std::string(key));
        }))
      continue;
    return fmt::format(
        "It is also checked on a small frame with unequal sides, such as {}.",
        clferry::describe(Size{side(smallSideParameters[0]), side(smallSideParameters[1]),
                               side(smallSideParameters[2])}));
  }
  return {};
}

std::string argumentsOf(const Launch& launch, const Description& description) {
  std::vector<std::string> parts;
  for (const auto& [parameter, value] : launch.arguments) {
    const Buffer* buffer = description.buffer(value);
    const bool memory =
        parameter.kind == ArgumentKind::buffer || parameter.kind == ArgumentKind::image;
    if (buffer == nullptr || !memory) {
      parts.push_back(parameter.name == value ? value : parameter.name + " = " + value);
    } else {
      parts.push_back(fmt::format(
          "{} = {} of {}", parameter.name, name(buffer->holds),
          buffer->image ? describe(*buffer->image) : describe(buffer->type.value_or(Element()))));
    }
  }
  return fmt::format("Launched {}({}) over {}.", launch.kernel, fmt::join(parts, ", "),
                     fmt::join(launch.range, " by "));
}

}  // namespace

std::string fateOf(const Tuning& tuning, const Result& result) {
  if (result.outcome && result.outcome != Outcome::ok)
    return std::string(outcomeInWords(*result.outcome));
  if (!result.spec.configuration) return "clferry's own";
  if (result.caseIndex == tuning.baseline) return "baseline";
  return result.stopRule == StopRule::outpaced ? "dropped early" : "";
}

std::string heatOf(const Tuning& tuning, std::size_t index) {
  const Result& result = tuning.at(index);
  if (!result.wall) return result.outcome ? std::string(outcomeInWords(*result.outcome)) : "";
  if (!tuning.winner) return medianCell(result).text;
  return formatNumber(tuning.gainOf(index).value_or(Comparison()).ratio) + "×";
}

std::string verdictOf(const Tuning& tuning) {
  const std::string rest = comparisonsOf(tuning);
  return answerOf(tuning) + (rest.empty() ? "" : " ") + rest;
}

std::string answerOf(const Tuning& tuning) {
  if (baselineIsDisputed(tuning.run->plan(), tuning.results.cases)) {
    return "The result changes with the local size, and nothing says which is right, so no "
           "configuration wins. Name the size that the kernel is written for, as in --local 16x16, "
           "or give an expected result or a reference kernel.";
  }
  if (!tuning.winner) {
    const std::vector problems = problemsOf(tuning);
    if (tuning.baseline || problems.empty())
      return tuning.run->finished() ? "Stopped before the configurations could be compared."
                                    : "Checking and timing each configuration.";
    return "No configuration is right. " + problems.front();
  }
  const Result& best = tuning.at(*tuning.winner);
  const Reading& wall = best.wall.value();
  const auto margin = wall.timing.estimate.margin();
  const char* opening = tuning.run->stopped()    ? "Stopped early, so this may change. "
                        : tuning.run->finished() ? ""
                                                 : "So far: ";
  return fmt::format(
      "{}{} {} {}{}{}.", opening, inQuotes(best.label), standingOf(tuning),
      formatTime(wall.timing.estimate.median), margin ? " " + formatMargin(*margin) : "",
      wall.limit ? ", " + formatPercent(wall.limit->share) + " of the speed of a plain copy" : "");
}

std::string comparisonsOf(const Tuning& tuning) {
  if (!tuning.winner || baselineIsDisputed(tuning.run->plan(), tuning.results.cases)) return {};
  const Result& best = tuning.at(*tuning.winner);
  const auto ties = std::ranges::count_if(tuning.results.cases, [&](const Result& each) {
    return each.spec.configuration && each.caseIndex != best.caseIndex && best.rank && each.rank &&
           each.rank->place == best.rank->place;
  });
  std::string phrases = gainPhrase(tuning, best.caseIndex);
  if (ties > 0)
    phrases +=
        ties == 1 ? " One other ties with it." : fmt::format(" {} others tie with it.", ties);
  phrases += rivalPhrase(tuning, best) + failurePhrase(tuning);
  return phrases.erase(0, 1);
}

std::vector<std::string> problemsOf(const Tuning& tuning) {
  // Reasons that differ only in their figures have one cause.
  std::map<std::string, std::vector<const Result*>> causes;
  for (const Result& result : tuning.results.cases) {
    if (!result.failed() && result.outcome != Outcome::unsupported) continue;
    // A kernel that damages memory dies in many ways.
    std::string cause = result.outcome == Outcome::crashed ? "" : result.reason;
    std::erase_if(cause, [](char letter) {
      return std::string_view("0123456789,.-").find(letter) != std::string_view::npos;
    });
    causes[cause].push_back(&result);
  }
  std::map<std::pair<bool, std::size_t>, std::string> lines;
  for (const auto& [cause, results] : causes) {
    const Result& first = *results.front();
    lines[{!first.failed(), first.caseIndex}] =
        fmt::format("{}{}, {}: {}.", inQuotes(first.label),
                    results.size() > 1 ? fmt::format(" and {} more", results.size() - 1) : "",
                    outcomeInWords(first.outcome.value()), first.reason);
  }
  std::vector<std::string> problems;
  problems.reserve(lines.size());
  for (auto& [place, line] : lines) problems.push_back(std::move(line));
  return problems;
}

std::vector<std::string> checksOf(const Tuning& tuning) {
  const Description& description = tuning.description();
  std::vector<std::string> lines(description.launches.size());
  std::ranges::transform(description.launches, lines.begin(),
                         [&](const Launch& launch) { return argumentsOf(launch, description); });
  const auto& cases = tuning.run->plan().cases;
  if (cases.size() == 1 || !cases[1].configuration)
    lines.emplace_back("There is one configuration. To tune it, list defines or local sizes.");
  bool byBaseline = false;
  for (const Buffer* result : description.buffersThatHold(Holds::result)) {
    const double tolerance = toleranceOf(*result, description);
    const std::string_view truth = truthOf(*result, description);
    byBaseline = byBaseline || truth == baselinesResult;
    lines.push_back(fmt::format(
        "All of '{}' is compared with {}, {}.", result->name, truth,
        tolerance == 0 ? "exactly"
                       : fmt::format("within a relative tolerance of {:g}", tolerance)));
  }
  if (std::string line = sidesLine(tuning); !line.empty()) lines.push_back(std::move(line));
  if (byBaseline) {
    lines.emplace_back(
        "That shows only that the configurations agree. To show that they are right, give an "
        "expected result or a reference kernel.");
  }
  lines.emplace_back(
      "Marked bytes in and around each result find pixels that are never written, writes just "
      "outside a buffer, and results that change between launches. They cannot see reads out of "
      "bounds, accesses outside an image or local memory, or a race that happens to come out the "
      "same. Oclgrind can.");
  return lines;
}

}  // namespace clferry::user
