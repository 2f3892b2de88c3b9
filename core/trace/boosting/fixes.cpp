#include "core/trace/boosting/fixes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/base/wording.hpp"

namespace clferry::trace {
namespace {

struct FixWords {
  std::string_view verb;
  std::string_view noun;
  bool hasBytes = false;
  std::string_view need;
};

constexpr std::array<FixWords, namesOf(Fix{}).size()> fixWords{{
    {"staged", "call", true,
     "large transfers to a device with memory of its own, and a host with 4 cores or more"},
    {"reused", "memory object", true,
     "buffers or images that are released and made again in one context, and on a CPU "
     "take 32 MiB or more"},
    {"skipped", "build", false,
     "a source of OpenCL C 1.x that is built three times or more in one context"},
    {"tuned", "kernel run", false, "a launch that fits an entry of the tuned file"},
}};

}  // namespace

Fixed workOf(const FixCounts& counts, Fix fix) {
  const auto found = counts.find(std::string(name(fix)));
  return found == counts.end() ? Fixed() : found->second;
}

Fixed sumOf(const FixCounts& counts) {
  Fixed sum;
  for (const auto& [fix, each] : counts) sum = {sum.calls + each.calls, sum.bytes + each.bytes};
  return sum;
}

FixSet fixesNamed(std::span<const std::string> words, bool hasTunedFile) {
  FixSet fixes;
  for (const std::string& word : words) {
    if (word == "all") {
      fixes.merge(usualFixes());
      if (hasTunedFile) fixes.insert(Fix::tuned);
    } else if (const auto fix = fromName<Fix>(word)) {
      fixes.insert(*fix);
    } else {
      throw InputError(fmt::format("there is no fix '{}'; name {} or all", word, nameList<Fix>()));
    }
  }
  if (fixes.contains(Fix::tuned) && !hasTunedFile)
    throw InputError("the fix 'tuned' needs --tuned FILE, which 'clferry tune' writes");
  return fixes;
}

std::string nameOf(const FixSet& fixes) {
  std::string list;
  for (const Fix fix : fixes) list.append(list.empty() ? "" : ",").append(name(fix));
  return list;
}

std::string describeWork(const FixSet& fixes, const FixCounts& counts) {
  std::string text;
  for (const Fix fix : fixes) {
    const FixWords& words = fixWords.at(static_cast<std::size_t>(fix));
    const Fixed done = workOf(counts, fix);
    if (!text.empty()) text += fix == *fixes.rbegin() ? " and " : ", ";
    text += fmt::format("{} {}", words.verb, countOf(done.calls, words.noun));
    if (words.hasBytes && done.calls > 0) text += " (" + formatBytes(done.bytes) + ")";
  }
  return text;
}

std::string_view needOf(Fix fix) { return fixWords.at(static_cast<std::size_t>(fix)).need; }

}  // namespace clferry::trace
