#include "core/trace/launching/site_names.hpp"

#include <QDeadlineTimer>
#include <filesystem>

#include <fmt/format.h>

#include "core/trace/launching/debug_info.hpp"
#include "core/trace/lines/owners.hpp"

namespace clferry::trace {
namespace {

/// The user's line says more than one of these.
bool isInBindings(const SourcePlace& place) {
  return place.file.find("/CL/") != std::string::npos || place.function.starts_with("cl::");
}

/// `fallback` is the module and the address.
std::string siteText(const SourcePlace& place, const std::string& fallback) {
  const std::string where =
      place.line == 0 ? fallback : fmt::format("{}:{}", fileNameIn(place.file), place.line);
  return place.function.empty() ? where : where + ", in " + place.function;
}

/// A library from elsewhere may have debug information too, but its source is not here.
bool isUsersOwn(const SourcePlace& place, const std::string& module) {
  if (place.line <= 0 || isInBindings(place) || isInstalled(module)) return false;
  for (const char* folder : {"/usr/include/", "/usr/local/include/", "/include/c++/", "/lib/gcc/",
                             "/lib/clang/", "/sysdeps/"}) {
    if (place.file.find(folder) != std::string::npos) return false;
  }
  std::error_code missing;
  return ownerOfModule(module).is == Owner::Is::program ||
         std::filesystem::exists(place.file, missing);
}

Line lineAmong(const std::vector<SourcePlace>& places, const std::string& module) {
  for (const SourcePlace& place : places) {
    if (isUsersOwn(place, module))
      return {std::filesystem::path(place.file).lexically_normal(), place.line, place.function};
  }
  return {.function = places.back().function};
}

}  // namespace

void nameSites(const Trace& trace, Notes& notes, const std::atomic<bool>& cancelled) {
  const QDeadlineTimer deadline(std::chrono::seconds(10));
  std::map<std::string, DebugInfo> modules;
  std::map<std::pair<std::string_view, std::uint64_t>, std::vector<SourcePlace>> known;
  auto& named = notes.sites;
  for (const Site& site : trace.sites) {
    if (cancelled || deadline.hasExpired()) break;
    if (site.address == 0) continue;
    const std::string& module = trace.modules.at(site.module);
    const auto [entry, isNew] = known.try_emplace({module, site.address});
    std::vector<SourcePlace>& places = entry->second;
    // A return address may belong to the next line. The byte before it is the call's.
    if (isNew)
      places = modules.try_emplace(module, module).first->second.placesAt(site.address - 1);
    if (places.empty()) continue;
    notes.places[site.id] = lineAmong(places, module);
    const Site& caller = trace.sites[site.caller];
    if (const auto own = std::ranges::find_if_not(places, isInBindings); own != places.end()) {
      named[site.id] = siteText(*own, site.text);
    } else if (site.caller != 0) {
      named[site.id] = named.contains(caller.id) ? named.at(caller.id) : caller.text;
    }
  }
}

}  // namespace clferry::trace
