// What `clferry tune` found, as a report and as JSON.

#include <QIODevice>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/wording.hpp"
#include "core/trace/boosting/program_tuner.hpp"
#include "core/trace/boosting/trial_json.hpp"

namespace clferry::trace {
namespace {

std::string outcomeInWords(const TunedLaunch& launch) {
  if (!launch.whyUnchanged.empty()) return "Unchanged: " + launch.whyUnchanged + '.';
  const Comparison& gain = launch.gain.value();
  return fmt::format(
      "With {}, it is {}{}. {} gave the same bits.", launch.entry->change.words,
      timesAs(gain.ratio), gain.interval ? " (" + formatFactors(*gain.interval) + ")" : "",
      launch.checked == 1 ? "Its one launch" : "All " + formatCount(launch.checked) + " launches");
}

}  // namespace

report::Document documentOf(const ProgramTuning& result) {
  report::Document document;
  const std::size_t kept = result.kept().size();
  document.say(kept == 0 ? "No launch was made faster."
                         : fmt::format("{} of launch can be made faster.", countOf(kept, "kind")),
               report::Tone::answer);
  for (const TunedLaunch& launch : result.launches) {
    document.add(report::Finding{fmt::format("{} over {}", inQuotes(launch.subject.kernel),
                                             fmt::join(launch.subject.shape.range, "×")),
                                 outcomeInWords(launch)});
  }
  if (result.trial) document.say(result.trial->text());
  return document;
}

void writeJson(QIODevice& out, const ProgramTuning& result) {
  auto launches = nlohmann::ordered_json::array();
  for (const TunedLaunch& launch : result.launches) {
    nlohmann::ordered_json own{{"kernel", launch.subject.kernel},
                               {"code", fmt::format("{:016x}", launch.subject.code)},
                               {"device", launch.subject.device},
                               {"driver", launch.subject.driver},
                               {"range", launch.subject.shape.range},
                               {"kept", launch.whyUnchanged.empty()},
                               {"change", nullptr},
                               {"checked", launch.checked},
                               {"text", outcomeInWords(launch)}};
    if (launch.entry) own["change"] = launch.entry->change.words;
    own.update(gainAsJson(launch.gain));
    launches.push_back(std::move(own));
  }
  writeIndented(out, {{"launches", launches},
                      {"whole_program", result.trial ? jsonOf(*result.trial) : nullptr}});
}

}  // namespace clferry::trace
