#include <algorithm>
#include <cstring>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "core/base/error_codes.hpp"
#include "core/base/wording.hpp"
#include "core/storage/printable.hpp"
#include "core/trace/figures/evidence.hpp"
#include "core/trace/lines/owners.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

std::string signalName(int status) {
  const int number = status < -128 ? 0 : -status;
  return fmt::format("signal {} ({})", number, strsignal(number));
}

std::optional<std::string> noticeOfEnd(const Trace& trace) {
  if (!trace.status) return "The program was still running when this much had been recorded.";
  if (*trace.status > 0) return fmt::format("The program exited with status {}.", *trace.status);
  if (*trace.status == 0) return std::nullopt;
  const auto latestFirst = trace.calls | std::views::reverse;
  const auto open = std::ranges::find(latestFirst, false, &Call::returned);
  return fmt::format(
      "The program was ended by {}{}. The trace holds all that came before.",
      signalName(*trace.status),
      open == latestFirst.end() ? "" : fmt::format(" during {}", nameIn(trace, open->function)));
}

void addFailures(const Trace& trace, std::vector<std::string>& notices) {
  const auto failed = [](const Call& call) {
    return call.error != 0 && call.action != Action::setUp && call.action != Action::query;
  };
  const auto first = std::ranges::find_if(trace.calls, failed);
  if (first == trace.calls.end()) return;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(trace.calls, failed));
  const std::string& site = trace.sites.at(first->site).text;
  notices.push_back(fmt::format("{} failed; the first was {}, with {}{}.", countOf(count, "call"),
                                nameIn(trace, first->function), nameOfError(first->error),
                                site.empty() ? "" : ", at " + site));
}

/// For a native program whose stacks were named, and show none of the user's lines.
std::optional<std::string> noticeOfNoLines(const Trace& trace) {
  const auto explains = [](const Site& site) {
    return site.origin.line.isUsers() || site.origin.inPython;
  };
  const auto isPython = [](const std::string& module) {
    return ownerOfModule(module).is == Owner::Is::interpreter;
  };
  if (trace.notes.places.empty() || std::ranges::any_of(trace.sites, explains) ||
      std::ranges::any_of(trace.modules, isPython)) {
    return std::nullopt;
  }
  return "The program has no debug information, so functions and modules are named in place of "
         "lines. If it is your own, build it with -g.";
}

/// What the trace cannot know.
void addDoubts(const Index& index, std::vector<std::string>& notices) {
  const Trace& trace = index.trace();
  std::size_t untimed = 0;
  std::size_t sampled = 0;
  std::set<std::string_view> unknown;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    const Command::Timing timing = index.commandOf(place).timing;
    if (call.runsKernels() && timing == Command::Timing::unknown) ++untimed;
    if (call.leftOut && timing == Command::Timing::estimated) ++sampled;
    if (call.action == Action::unknown) unknown.insert(nameIn(trace, call.function));
  }
  if (untimed > 0 && trace.status) {
    notices.push_back(
        fmt::format("The device gave no times for {}, so the kernels' totals are too low.",
                    countOf(untimed, "launched kernel")));
  }
  if (sampled > 0) {
    notices.push_back(fmt::format(
        "To keep tracing cheap, the times of {} are estimated from a sample, and marked with ≈. "
        "Counts are exact.",
        countOf(sampled, "short kernel run")));
  }
  if (!unknown.empty()) {
    notices.push_back(fmt::format(
        "clferry cannot see into {}. Time that may have gone there is other waiting, and no "
        "finding counts on it.",
        fmt::join(unknown, ", ")));
  }
  if (trace.format == 1) {
    notices.emplace_back(
        "This trace is of an older format, which does not say what each command waited for or "
        "changed. Trace the program again for a surer report.");
  }
}

}  // namespace

std::string whyEmptyOf(const Trace& trace) {
  if (!trace.calls.empty()) return {};
  if (trace.damaged) {
    return "The file is cut short or damaged, and no call is left in it. Trace the program again.";
  }
  if (trace.stoppedAt) {
    return "The trace reached its limit, or there was no room for more, before the first call. "
           "Make room "
           "and trace the program again.";
  }
  if (!trace.notes.whyEmpty.empty()) return printable(trace.notes.whyEmpty);
  if (trace.countsOnly) return "This run only counted what the fixes did, and recorded no calls.";
  if (!trace.status) return "The program has made no OpenCL call yet.";
  if (trace.processes > 0) {
    return "The program loaded OpenCL, but made no call that clferry records. Check that it is "
           "set to use OpenCL, and that it finds a device.";
  }
  return "No process of the program loaded clferry's OpenCL layer: it never used OpenCL, or its "
         "OpenCL loader ignores layers.";
}

std::vector<std::string> noticesOf(const Evidence& evidence, const Report& report) {
  const Trace& trace = evidence.trace;
  std::vector<std::string> notices;
  if (auto end = noticeOfEnd(trace)) notices.push_back(std::move(*end));
  if (trace.calls.empty()) return notices;
  for (const std::string& notice : trace.notes.notices) notices.push_back(printable(notice));
  if (trace.damaged)
    notices.emplace_back("The file is cut short or damaged, so calls may be missing.");
  if (trace.stoppedAt) {
    notices.push_back(fmt::format(
        "The trace reached its limit, or there was no room for more, after {}, and the program "
        "went on "
        "unrecorded. The figures cover the first {} of {}.",
        countOf(trace.calls.size(), "call"), formatTime(report.wall), formatTime(trace.wall)));
  }
  addFailures(trace, notices);
  addDoubts(evidence.index, notices);
  if (auto none = noticeOfNoLines(trace)) notices.push_back(std::move(*none));
  if (trace.hashing) {
    notices.push_back(fmt::format("Hashing the transfers took {}, which these times include.",
                                  formatTime(*trace.hashing)));
  }
  if (!report.loop &&
      report.beforeFirstCall + report.setUp + report.afterLastCall > report.wall / 10) {
    notices.push_back(fmt::format(
        "The host's own work includes {} before the first OpenCL call, {} of setting up devices "
        "and contexts, and {} after the last call.",
        formatTime(report.beforeFirstCall), formatTime(report.setUp),
        formatTime(report.afterLastCall)));
  }
  std::vector<Span> spans;
  for (const auto& [place, span] : evidence.activity.preparations()) spans.push_back(span);
  const Millis preparing = Spans(spans).within(evidence.activity.during(Part::building)).length();
  if (preparing > report.wall / 20) {
    notices.push_back(fmt::format(
        "Building includes {} in which the driver prepared kernels at their first launch.",
        formatTime(preparing)));
  }
  if (trace.status && evidence.measured.empty() && !evidence.measured.wishes().empty()) {
    notices.emplace_back(
        "No routes have been measured for this trace, so it lacks the device's limits and the "
        "findings that rest on them.");
  }
  return notices;
}

}  // namespace clferry::trace
