#include "core/trace/sampling/loaded_modules.hpp"

#include <elfutils/libdwfl.h>

#include "core/trace/lines/owners.hpp"

namespace clferry::trace {
namespace {

/// A module's own file has what unwinding needs.
int noDebugFile(Dwfl_Module*, void**, const char*, Dwarf_Addr, const char*, const char*, GElf_Word,
                char**) {
  return -1;
}

constexpr Dwfl_Callbacks ofLiveProcess{dwfl_linux_proc_find_elf, noDebugFile, nullptr, nullptr};

const char* pathOfModule(Dwfl_Module* module) {
  return dwfl_module_info(module, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr);
}

}  // namespace

/// What libdw asks for, in place of attaching to the process.
struct LoadedModules::Unwinding {
  ProcessMemory memory;
  const Snapshot* snapshot = nullptr;
  std::vector<Address> addresses{};

  static pid_t nextThread(Dwfl*, void*, void**) { return 0; }

  static bool thread(Dwfl*, pid_t, void* self, void** ofThread) {
    *ofThread = self;
    return true;
  }

  static bool read(Dwfl*, Dwarf_Addr address, Dwarf_Word* word, void* self) {
    const auto& own = *static_cast<Unwinding*>(self);
    const std::vector<std::byte>& stack = own.snapshot->stack;
    const Address offset = address - own.snapshot->stackPointer;
    if (offset >= stack.size() || stack.size() - offset < sizeof *word)
      return own.memory.read(address, std::as_writable_bytes(std::span(word, 1)));
    std::memcpy(word, &stack[offset], sizeof *word);
    return true;
  }

  // By DWARF's numbers for x86-64.
  static bool registers(Dwfl_Thread* thread, void* self) {
    const Snapshot& from = *static_cast<Unwinding*>(self)->snapshot;
    const auto set = [&](int number, Dwarf_Word value) {
      return dwfl_thread_state_registers(thread, number, 1, &value);
    };
    return (!from.framePointer || set(6, *from.framePointer)) && set(7, from.stackPointer) &&
           set(16, from.instruction);
  }

  // The innermost address is made like a return address, which lies after its instruction.
  static int take(Dwfl_Frame* frame, void* self) {
    constexpr std::size_t deepest = 64;
    auto& addresses = static_cast<Unwinding*>(self)->addresses;
    Dwarf_Addr address = 0;
    if (!dwfl_frame_pc(frame, &address, nullptr)) return DWARF_CB_ABORT;
    addresses.push_back(address + (addresses.empty() ? 1 : 0));
    return addresses.size() < deepest ? DWARF_CB_OK : DWARF_CB_ABORT;
  }
};

LoadedModules::LoadedModules(pid_t process)
    : process_(process),
      unwinding_(std::make_unique<Unwinding>(Unwinding{ProcessMemory(process)})),
      session_(dwfl_begin(&ofLiveProcess), dwfl_end) {
  static constexpr Dwfl_Thread_Callbacks ofThreads{
      Unwinding::nextThread, Unwinding::thread, Unwinding::read,
      Unwinding::registers,  nullptr,           nullptr};
  dwfl_linux_proc_report(session_.get(), process);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  dwfl_attach_state(session_.get(), nullptr, process, &ofThreads, unwinding_.get());
}

LoadedModules::~LoadedModules() = default;

std::map<std::string, Address, std::less<>> LoadedModules::pythonSymbols() const {
  using Symbols = std::map<std::string, Address, std::less<>>;
  const auto search = [](Dwfl_Module* module, void**, const char* path, Dwarf_Addr, void* found) {
    const bool isPython = ownerOfModule(path).is == Owner::Is::interpreter;
    for (int i = isPython ? dwfl_module_getsymtab(module) : 0; i-- > 1;) {
      GElf_Sym symbol{};
      GElf_Addr address = 0;
      const char* text =
          dwfl_module_getsym_info(module, i, &symbol, &address, nullptr, nullptr, nullptr);
      const std::string_view name = text == nullptr ? "" : text;
      if (symbol.st_shndx != SHN_UNDEF && GELF_ST_BIND(symbol.st_info) != STB_LOCAL &&
          (name.starts_with("Py") || name.starts_with("_Py"))) {
        static_cast<Symbols*>(found)->emplace(name, address);
      }
    }
    return int{DWARF_CB_OK};
  };
  Symbols symbols;
  dwfl_getmodules(session_.get(), search, &symbols, 0);
  return symbols;
}

LoadedModules::Stack LoadedModules::unwind(const Snapshot& snapshot) {
  unwinding_->snapshot = &snapshot;
  unwinding_->addresses.clear();
  dwfl_getthread_frames(session_.get(), process_, Unwinding::take, unwinding_.get());
  Stack stack;
  for (const Address address : unwinding_->addresses) {
    Dwfl_Module* module = dwfl_addrmodule(session_.get(), address);
    Dwarf_Addr end = 0;
    Dwarf_Addr bias = 0;
    dwfl_module_info(module, nullptr, nullptr, &end, nullptr, nullptr, nullptr, nullptr);
    stack.leavesModules = address >= end || dwfl_module_getelf(module, &bias) == nullptr;
    if (stack.leavesModules) break;
    stack.frames.push_back({pathOfModule(module), address - bias});
  }
  return stack;
}

}  // namespace clferry::trace
