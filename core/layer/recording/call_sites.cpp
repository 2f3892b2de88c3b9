#include "core/layer/recording/call_sites.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <dlfcn.h>
#include <link.h>
#include <unwind.h>

// A site is two return addresses, since the first often lies in a wrapper such as OpenCL's C++
// bindings. Unwinding is slow, so it is done once for each first address, to find where on the
// stack the second one lies.
namespace clferry::layer {
namespace {

using Address = std::uintptr_t;

struct Place {
  std::ptrdiff_t callerAt = 0;  ///< From the layer's frame. 0 if it is not known.
  std::map<Address, Id> sitesByCaller{};
};

struct Sites {
  std::vector<const link_map*> loaders;
  std::unordered_map<Address, Place> places;
};

struct StackFrame {
  Address returnAddress = 0;
  Address keptAt = 0;
};

const void* pointerAt(Address address) {
  return reinterpret_cast<const void*>(address);  // NOLINT(*-reinterpret-cast,*-int-to-ptr)
}

Address wordAt(Address address) { return *static_cast<const Address*>(pointerAt(address)); }

const link_map* moduleOf(Address address) {
  Dl_info unused{};
  void* module = nullptr;
  dladdr1(pointerAt(address), &unused, &module, RTLD_DL_LINKMAP);
  return static_cast<const link_map*>(module);
}

/// A few frames, from the one that returns to `first`.
std::vector<StackFrame> stackFrom(Address first) {
  std::vector<StackFrame> frames;
  const auto take = [](_Unwind_Context* context, void* list) {
    auto& taken = *static_cast<std::vector<StackFrame>*>(list);
    taken.push_back({_Unwind_GetIP(context), _Unwind_GetCFA(context) - sizeof(Address)});
    return taken.size() < 12 ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(take, &frames);
  frames.erase(frames.begin(), std::ranges::find(frames, first, &StackFrame::returnAddress));
  return frames;
}

Address callerAt(const Place& place, Origin origin) {
  return place.callerAt == 0
             ? 0
             : wordAt(addressOf(origin.frame) + static_cast<Address>(place.callerAt));
}

std::optional<Id> knownSite(Origin origin) {
  const Lock lock;
  const auto& places = shared<Sites>().places;
  const auto place = places.find(addressOf(origin.returnAddress));
  if (place == places.end()) return std::nullopt;
  const auto site = place->second.sitesByCaller.find(callerAt(place->second, origin));
  return site == place->second.sitesByCaller.end() ? std::nullopt : std::optional(site->second);
}

Id addSite(StackFrame own, StackFrame caller, Origin origin) {
  const link_map* module = moduleOf(own.returnAddress);
  if (module == nullptr) return 0;
  const bool sameModule = moduleOf(caller.returnAddress) == module;
  std::error_code unknown;
  const std::string path =
      std::filesystem::canonical(*module->l_name == 0 ? "/proc/self/exe" : module->l_name, unknown);
  // A larger frame may be of variable size, and so end before that place another time.
  constexpr std::ptrdiff_t furthest = 4096;
  const auto distance = static_cast<std::ptrdiff_t>(caller.keptAt - addressOf(origin.frame));
  const bool found =
      distance > 0 && distance < furthest && wordAt(caller.keptAt) == caller.returnAddress;
  const format::Site site{{},
                          own.returnAddress - module->l_addr,
                          found && sameModule ? caller.returnAddress - module->l_addr : 0,
                          writer().newId()};
  const Lock lock;
  Place& place = shared<Sites>().places[own.returnAddress];
  place.callerAt = found ? distance : 0;
  const auto [entry, isNew] = place.sitesByCaller.try_emplace(callerAt(place, origin), site.id);
  if (isNew) writer().add(lock, format::Kind::site, site, path);
  return entry->second;
}

}  // namespace

void passOverModuleOf(const void* address) {
  const link_map* module = moduleOf(addressOf(address));
  const Lock lock;
  shared<Sites>().loaders.push_back(module);
}

Id siteOf(Origin origin) {
  if (const auto site = knownSite(origin)) return *site;
  std::vector<const link_map*> loaders;
  {
    const Lock lock;
    loaders = shared<Sites>().loaders;
  }
  std::vector<StackFrame> frames = stackFrom(addressOf(origin.returnAddress));
  const auto own = std::ranges::find_if(frames, [&](const StackFrame& frame) {
    return std::ranges::count(loaders, moduleOf(frame.returnAddress)) == 0;
  });
  if (own == frames.end()) return 0;
  return addSite(*own, own + 1 == frames.end() ? StackFrame() : *(own + 1), origin);
}

}  // namespace clferry::layer
