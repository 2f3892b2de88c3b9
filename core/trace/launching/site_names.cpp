#include "core/trace/launching/site_names.hpp"

#include <QDeadlineTimer>

#include <fmt/format.h>

#include "core/trace/launching/debug_info.hpp"

namespace clferry::trace {
namespace {

/// The user's line says more than one of these.
bool isInBindings(const SourcePlace& place) {
  return place.file.find("/CL/") != std::string::npos || place.function.starts_with("cl::");
}

/// `fallback` is the module and the address.
std::string siteText(const SourcePlace& place, const std::string& fallback) {
  const std::string where =
      place.line == 0
          ? fallback
          : fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line);
  return place.function.empty() ? where : where + ", in " + place.function;
}

}  // namespace

std::map<Id, std::string> siteNames(const Trace& trace, const std::atomic<bool>& cancelled) {
  const QDeadlineTimer deadline(std::chrono::seconds(10));
  std::map<std::string, DebugInfo> modules;
  std::map<Id, std::string> named;
  for (const Site& site : trace.sites) {
    if (cancelled || deadline.hasExpired()) break;
    if (site.address == 0) continue;
    // A return address may belong to the next line. The byte before it is the call's.
    const auto places =
        modules.try_emplace(trace.modules.at(site.module), trace.modules.at(site.module))
            .first->second.placesAt(site.address - 1);
    const Site& caller = trace.sites[site.caller];
    if (const auto own = std::ranges::find_if_not(places, isInBindings); own != places.end()) {
      named[site.id] = siteText(*own, site.text);
    } else if (!places.empty() && site.caller != 0) {
      named[site.id] = named.contains(caller.id) ? named.at(caller.id) : caller.text;
    }
  }
  return named;
}

}  // namespace clferry::trace
