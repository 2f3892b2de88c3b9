#include "core/trace/layer/recorder/stacks.hpp"

#include <filesystem>
#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include <link.h>
#include <unwind.h>

#include "core/trace/layer/recorder/recorder.hpp"
#include "core/trace/layer/recorder/scripts.hpp"

// Unwinding takes tens of microseconds, so each stack is unwound only once. Where one function's
// frame begins, and which function that is, decide where the next return address lies. So a stack
// is known again by reading those places, from the innermost outwards.
namespace clferry::layer::recorder {
namespace {

using Address = std::uintptr_t;

constexpr std::size_t deepestStack = 256;
/// Threads that come and go bring new places for the same stacks.
constexpr std::size_t mostLevelsKept = 1U << 17U;

struct ReturnAddress {
  Address value = 0;
  Address keptAt = 0;
};

/// The stacks that are alike so far.
struct Level {
  ReturnAddress last{};
  std::vector<Level> outer{};
  Id frame = 0;  ///< If a stack ends here.
};

struct Module {
  std::string name;  ///< As the dynamic linker has it.
  Address base = 0;
};

struct Stacks {
  std::unordered_map<Address, Level> byInnermostFrame;
  std::size_t levels = 0;
  std::vector<Address> passedOver;  ///< Modules, by their bases.
  std::map<std::string, Id> modules;
  std::map<std::tuple<Id, Id, Address>, Id> frames;  ///< By caller, module and address.
};

[[gnu::no_sanitize("address", "thread")]] Address wordAt(Address address) {
  return *reinterpret_cast<const Address*>(address);  // NOLINT(*-reinterpret-cast,*-int-to-ptr)
}

/// `dladdr` would wait for a thread that is loading a library, which may be waiting for this one.
std::optional<Module> moduleOf(Address address) {
  struct Search {
    Address wanted = 0;
    std::optional<Module> found{};
  } search{address};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* data) {
        auto& own = *static_cast<Search*>(data);
        for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
          if (segment.p_type == PT_LOAD &&
              own.wanted - module->dlpi_addr - segment.p_vaddr < segment.p_memsz) {
            own.found = {module->dlpi_name, module->dlpi_addr};
          }
        }
        return own.found ? 1 : 0;
      },
      &search);
  return search.found;
}

/// It ends where the stack is not as expected, as at a signal's handler or a coroutine's start.
std::vector<ReturnAddress> unwoundFrom(Address innermost) {
  std::vector<ReturnAddress> all;
  const auto take = [](_Unwind_Context* context, void* list) {
    auto& taken = *static_cast<std::vector<ReturnAddress>*>(list);
    taken.push_back({_Unwind_GetIP(context), _Unwind_GetCFA(context) - sizeof(Address)});
    return taken.size() < deepestStack ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  _Unwind_Backtrace(take, &all);
  constexpr Address largestFrame = Address{1} << 23U;
  std::vector<ReturnAddress> sound;
  for (const ReturnAddress each : all) {
    if (sound.empty() && each.keptAt <= innermost) continue;
    const Address last = sound.empty() ? innermost : sound.back().keptAt;
    if (each.value == 0 || each.keptAt - last > largestFrame || wordAt(each.keptAt) != each.value)
      break;
    sound.push_back(each);
  }
  return sound;
}

Id idOfModule(const Lock& lock, const std::string& name) {
  Id& id = shared<Stacks>().modules[name];
  if (id != 0) return id;
  std::error_code unknown;
  const std::string path =
      std::filesystem::canonical(name.empty() ? "/proc/self/exe" : name, unknown);
  return id = writer().addText(lock, unknown ? name : path);
}

Id addFrames(std::span<const ReturnAddress> stack) {
  std::vector<std::pair<Module, Address>> places;
  for (const ReturnAddress each : stack) {
    if (auto module = moduleOf(each.value)) places.emplace_back(std::move(*module), each.value);
  }
  auto& stacks = shared<Stacks>();
  const Lock lock;
  const auto innermost = std::ranges::find_if(places, [&](const auto& place) {
    return std::ranges::count(stacks.passedOver, place.first.base) == 0;
  });
  Id frame = 0;
  for (auto place = places.end(); place != innermost;) {
    const auto& [module, address] = *--place;
    format::Frame record{
        .address = address - module.base, .caller = frame, .module = idOfModule(lock, module.name)};
    Id& id = stacks.frames[{record.caller, record.module, record.address}];
    if (id == 0) {
      id = record.id = writer().newId();
      writer().add(lock, record);
    }
    frame = id;
  }
  return frame;
}

std::optional<Id> knownStack(Address innermost) {
  const Lock lock;
  const auto& known = shared<Stacks>().byInnermostFrame;
  const auto first = known.find(innermost);
  if (first == known.end()) return std::nullopt;
  const Level* level = &first->second;
  while (!level->outer.empty()) {
    const auto next = std::ranges::find_if(level->outer, [](const Level& each) {
      return wordAt(each.last.keptAt) == each.last.value;
    });
    if (next == level->outer.end()) return std::nullopt;
    level = &*next;
  }
  return level->frame;
}

void remember(Address innermost, std::span<const ReturnAddress> stack, Id frame) {
  auto& stacks = shared<Stacks>();
  const Lock lock;
  if (stacks.levels > mostLevelsKept) {
    stacks.byInnermostFrame.clear();
    stacks.levels = 0;
  }
  Level* level = &stacks.byInnermostFrame[innermost];
  for (const ReturnAddress each : stack) {
    const auto same = std::ranges::find_if(level->outer, [&](const Level& other) {
      return other.last.value == each.value && other.last.keptAt == each.keptAt;
    });
    if (same == level->outer.end()) ++stacks.levels;
    level = same == level->outer.end() ? &level->outer.emplace_back(Level{each}) : &*same;
  }
  level->frame = frame;
}

}  // namespace

[[gnu::noinline]] Id stackOfThisCall() {
  const Address innermost = addressOf(__builtin_frame_address(0));
  if (const auto known = knownStack(innermost)) return withScript(*known);
  const std::vector<ReturnAddress> stack = unwoundFrom(innermost);
  const Id frame = addFrames(stack);
  remember(innermost, stack, frame);
  return withScript(frame);
}

}  // namespace clferry::layer::recorder

void clferry::layer::passOverModuleOf(const void* address) {
  const auto module = recorder::moduleOf(addressOf(address));
  const Lock lock;
  if (module) shared<recorder::Stacks>().passedOver.push_back(module->base);
}
