#include "core/model/experiment.hpp"

namespace clferry {

std::span<const Experiment> experiments() {
  static const std::set everyFlag{HostFlag::useHostPtr, HostFlag::copyHostPtr,
                                  HostFlag::allocHostPtr};
  static const std::vector<Experiment> list{
      {"six-methods",
       "Six methods",
       "How do I refresh a frame on the device?",
       {"tutorial/*", "transpose/tuned"},
       {}},
      {"memory-flags",
       "Memory flags",
       "Does a host-pointer flag beat a plain write?",
       {"upload/*-write"},
       everyFlag},
      {"upload",
       "Upload routes",
       "What is the fastest way onto the device?",
       {"upload/*"},
       everyFlag},
      {"download",
       "Download routes",
       "What is the fastest way back to the host?",
       {"download/*"},
       {}},
      {"copy", "Copy", "How fast can memory be copied at all?", {"copy/*"}, {}},
      {"transpose", "Transpose", "How near to a copy can a transpose get?", {"transpose/*"}, {}},
  };
  return list;
}

const Experiment& experimentNamed(std::string_view id) {
  const auto all = experiments();
  const auto found = std::ranges::find(all, id, &Experiment::id);
  return found == all.end() ? all.front() : *found;
}

std::vector<std::string> keysFor(const Experiment& experiment, const std::set<Memory>& memories,
                                 const std::set<HostFlag>& flags, const Catalog& catalog) {
  auto globs = experiment.benchmarks;
  if (!flags.empty()) globs.emplace_back("upload/*-write");
  for (const BenchmarkInfo& benchmark : catalog) {
    if (benchmark.flag && benchmark.family() == "upload") globs.push_back(benchmark.key);
  }
  std::vector<std::string> keys;
  for (const BenchmarkInfo& benchmark : selectBenchmarks(catalog, globs)) {
    if (benchmark.memory != Memory::host && !memories.contains(benchmark.memory)) continue;
    if (benchmark.flag && !flags.contains(*benchmark.flag)) continue;
    keys.push_back(benchmark.key);
  }
  return keys;
}

}  // namespace clferry
