#include "core/trace/lines/find_origins.hpp"

#include <ranges>

#include "core/storage/printable.hpp"
#include "core/trace/lines/owners.hpp"

namespace clferry::trace {
namespace {

constexpr std::size_t mostLibraries = 16;
constexpr std::size_t deepestNative = 256;

void enterLibrary(Origin& origin, const std::string& library, const std::string& function) {
  auto& entered = origin.libraries;
  if (!entered.empty() && entered.back().library == library) {
    if (entered.back().function.empty()) entered.back().function = function;
  } else if (entered.size() < mostLibraries) {
    entered.push_back({printable(library), function});
  }
  if (origin.line.isUsers()) return;
  const LibraryCall& first = entered.front();
  origin.line.function = first.function.empty() ? first.library : first.function;
}

/// Makes a caller's origin that of a native frame which it called.
void enterNative(Origin& origin, const Site& site, const Owner& owner, const std::string& module) {
  if (site.source.isUsers()) {
    origin = {.line = site.source};
  } else if (owner.is == Owner::Is::library) {
    enterLibrary(origin, owner.library, site.source.function);
  } else if (owner.is == Owner::Is::program && !origin.line.isUsers()) {
    const std::string& function = site.source.function;
    origin = {.line = {.function = function.empty() ? printable(fileNameIn(module)) : function}};
  }
}

/// Where the file would lie if its package had been installed in the usual place.
std::string asInstalled(const std::string& path, const Notes& notes) {
  for (const std::string& package : notes.packages) {
    if (path.starts_with(package))
      return "/site-packages" +
             path.substr(std::min(package.rfind('/', package.size() - 2), path.size()));
  }
  return path;
}

/// Python 3.12 puts a frame of its own around each call from C.
bool isOutermost(const Site& site, const Trace& trace) {
  const Site& caller = trace.sites[site.caller];
  return site.caller == 0 || (caller.caller == 0 && caller.source.file == "<shim>");
}

void enterScript(Origin& origin, const Site& site, const Trace& trace) {
  const Line& source = site.source;
  Owner owner = ownerOfScript(asInstalled(source.file, trace.notes));
  // It is that of `python -c`. Any deeper one is of `exec`.
  if (source.file == "<string>" && isOutermost(site, trace)) owner.is = Owner::Is::program;
  if (owner.is == Owner::Is::program && source.isUsers()) origin = {.line = source};
  if (owner.is == Owner::Is::library)
    enterLibrary(origin, owner.library, source.function == "<module>" ? "" : source.function);
  if (owner.is != Owner::Is::system) origin.awaitsOthers = owner.is == Owner::Is::waiting;
  origin.inPython = true;
}

void takeNames(Site& site, const Notes& notes) {
  if (const auto text = notes.sites.find(site.id); text != notes.sites.end())
    site.text = printable(text->second);
  if (const auto place = notes.places.find(site.id); place != notes.places.end()) {
    const Line& line = place->second;
    site.source = {printable(line.file), line.number, printable(line.function)};
  }
}

}  // namespace

void findOrigins(Trace& trace) {
  std::vector<Owner> owners(trace.modules.size());
  std::ranges::transform(trace.modules, owners.begin(), [&](const std::string& path) {
    return ownerOfModule(asInstalled(path, trace.notes));
  });
  for (Site& site : std::span(trace.sites).subspan(1)) {
    takeNames(site, trace.notes);
    Origin origin = trace.sites[site.caller].origin;
    const auto enter = [&](const Site& frame) {
      enterNative(origin, frame, owners.at(frame.module), trace.modules.at(frame.module));
    };
    if (site.native != 0) {
      std::vector<const Site*> belowPython;
      for (const Site* frame = &trace.sites[site.native];
           frame != trace.sites.data() && belowPython.size() < deepestNative &&
           owners.at(frame->module).is != Owner::Is::interpreter;
           frame = &trace.sites[frame->caller]) {
        belowPython.push_back(frame);
      }
      for (const Site* frame : std::views::reverse(belowPython)) enter(*frame);
      site.text = trace.sites[site.native].text;
    } else if (site.module != 0) {
      enter(site);
    } else {
      enterScript(origin, site, trace);
    }
    const bool named = !origin.libraries.empty() && !origin.libraries.front().function.empty();
    if (origin.line.isUsers() || named) site.text = origin.line.text();
    site.origin = std::move(origin);
  }
}

}  // namespace clferry::trace
