#include "core/trace/launching/debug_info.hpp"

#include <cstdlib>
#include <filesystem>
#include <span>

#include <cxxabi.h>
#include <dwarf.h>
#include <elfutils/libdwfl.h>

namespace clferry::trace {
namespace {

template <class T>
using Malloced = std::unique_ptr<T, void (*)(void*)>;

/// "void (anonymous namespace)::blur<int>(int) const" gives "blur".
std::string bareName(const char* symbol) {
  if (symbol == nullptr) return {};
  const Malloced<char> demangled(std::string_view(symbol).starts_with("_Z")
                                     ? abi::__cxa_demangle(symbol, nullptr, nullptr, nullptr)
                                     : nullptr,
                                 std::free);
  std::string whole = demangled ? demangled.get() : symbol;
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = whole.find(unnamed)) != std::string::npos;)
    whole.erase(at, unnamed.size());
  std::string name;
  int depth = 0;
  for (const char c : whole) {
    if (depth == 0 && (c == '(' || c == '@')) break;
    depth += c == '<' ? 1 : 0;
    if (depth == 0 && c == ' ') name.clear();
    if (depth == 0 && c != ' ') name += c;
    depth -= c == '>' && depth > 0 ? 1 : 0;
  }
  return name;
}

std::string functionOf(Dwarf_Die& scope) {
  Dwarf_Attribute attribute{};
  const char* symbol =
      dwarf_formstring(dwarf_attr_integrate(&scope, DW_AT_linkage_name, &attribute));
  return bareName(symbol == nullptr ? dwarf_diename(&scope) : symbol);
}

/// A file may be named from the folder in which it was compiled.
std::string wholePath(const char* file, Dwarf_Die& unit) {
  Dwarf_Attribute attribute{};
  const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
  return std::filesystem::path(folder == nullptr ? "" : folder) / file;
}

SourcePlace callerOf(Dwarf_Die& inlined, Dwarf_Die& unit) {
  const auto numberOf = [&](unsigned int which) {
    Dwarf_Attribute attribute{};
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(&inlined, which, &attribute), &number);
    return number;
  };
  Dwarf_Files* files = nullptr;
  dwarf_getsrcfiles(&unit, &files, nullptr);
  const char* file = dwarf_filesrc(files, numberOf(DW_AT_call_file), nullptr, nullptr);
  if (file == nullptr) return {};
  return {{}, wholePath(file, unit), static_cast<int>(numberOf(DW_AT_call_line))};
}

/// Adds the calls that were inlined around the address, the outermost first. Says if it found any.
bool findInlined(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child{};
  for (int none = dwarf_child(&parent, &child); none == 0; none = dwarf_siblingof(&child, &child)) {
    const int tag = dwarf_tag(&child);
    if (dwarf_haspc(&child, address) > 0) {
      if (tag == DW_TAG_inlined_subroutine) calls.push_back(child);
      findInlined(child, address, calls);
      return true;
    }
    // A function's code may be described within a namespace, a class or another function.
    const bool mayHold = tag == DW_TAG_namespace || tag == DW_TAG_structure_type ||
                         tag == DW_TAG_class_type || tag == DW_TAG_subprogram;
    if (mayHold && findInlined(child, address, calls)) return true;
  }
  return false;
}

constexpr Dwfl_Callbacks callbacks{dwfl_build_id_find_elf, dwfl_standard_find_debuginfo,
                                   dwfl_offline_section_address, nullptr};

}  // namespace

DebugInfo::DebugInfo(const std::string& path) : session_(dwfl_begin(&callbacks), dwfl_end) {
  std::error_code missing;
  if (!session_ || !std::filesystem::is_regular_file(path, missing)) return;
  module_ = dwfl_report_elf(session_.get(), "", path.c_str(), -1, 0, true);
  dwfl_report_end(session_.get(), nullptr, nullptr);
  if (module_ == nullptr) return;
  Dwarf_Addr bias = 0;
  for (Dwarf_Die* unit = nullptr; (unit = dwfl_module_nextcu(module_, unit, &bias)) != nullptr;) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t next = 0; (next = dwarf_ranges(unit, next, &base, &start, &end)) > 0;)
      units_.try_emplace(start + bias, Unit{end + bias, dwarf_dieoffset(unit)});
  }
}

std::vector<SourcePlace> DebugInfo::placesAt(std::uint64_t address) const {
  if (module_ == nullptr) return {};
  // Of a stripped module, the nearest exported function is seldom the one.
  GElf_Off into = 0;
  GElf_Sym symbol{};
  const char* name =
      dwfl_module_addrinfo(module_, address, &into, &symbol, nullptr, nullptr, nullptr);
  const std::string function = bareName(into < symbol.st_size ? name : nullptr);

  std::vector<SourcePlace> places(1);
  Dwarf_Addr bias = 0;
  Dwarf_Die unit{};
  const auto after = units_.upper_bound(address);
  if (after != units_.begin() && address < std::prev(after)->second.end &&
      dwarf_offdie(dwfl_module_getdwarf(module_, &bias), std::prev(after)->second.offset, &unit) !=
          nullptr) {
    Dwarf_Line* line = dwarf_getsrc_die(&unit, address - bias);
    if (const char* file = dwarf_linesrc(line, nullptr, nullptr)) {
      places.back().file = wholePath(file, unit);
      dwarf_lineno(line, &places.back().line);
    }
    std::vector<Dwarf_Die> calls;
    findInlined(unit, address - bias, calls);
    for (; !calls.empty(); calls.pop_back()) {
      places.back().function = functionOf(calls.back());
      places.push_back(callerOf(calls.back(), unit));
    }
  }
  places.back().function = function;
  if (places.size() == 1 && function.empty() && places.back().line == 0) return {};
  return places;
}

}  // namespace clferry::trace
