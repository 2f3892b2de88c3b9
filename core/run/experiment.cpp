#include "core/run/experiment.hpp"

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
       {HostFlag::useHostPtr}},
      {"round-trip",
       "Round trips",
       "What is the fastest way up, through a kernel and back?",
       {"round-trip/*"},
       {HostFlag::useHostPtr}},
      {"stream", "Streaming", "Do several queues keep up with more frames?", {"stream/*"}, {}},
      {"display", "Display", "What is the cheapest way into an OpenGL texture?", {"display/*"}, {}},
      {"copy", "Copy", "How fast can memory be copied at all?", {"copy/*"}, {}},
      {"transpose", "Transpose", "How near to a copy can a transpose get?", {"transpose/*"}, {}},
      {"convolve",
       "Convolution",
       "Does transposing speed up a separable Gaussian?",
       {"convolve/*"},
       {}},
      {"sample", "Sampling", "Does the sampler beat interpolating by hand?", {"sample/*"}, {}},
      {"access", "Access", "Which is faster to read: a buffer or an image?", {"access/*"}, {}},
  };
  return list;
}

std::vector<Experiment> experimentsIn(const Catalog& catalog) {
  std::vector all(experiments().begin(), experiments().end());
  for (const BenchmarkInfo& each : catalog) {
    const std::string family(each.family());
    const auto hasIt = [&](const Experiment& other) {
      return other.benchmarks.front() == family + "/*";
    };
    if (std::ranges::any_of(all, hasIt)) continue;
    all.push_back({family, each.jobTitle(), "Which way is fastest?", {family + "/*"}, {}});
  }
  return all;
}

Experiment experimentNamed(std::string_view id, const Catalog& catalog) {
  const auto all = experimentsIn(catalog);
  const auto found = std::ranges::find(all, id, &Experiment::id);
  return found == all.end() ? all.front() : *found;
}

std::vector<std::string> keysFor(const Experiment& experiment, const std::set<Memory>& memories,
                                 const std::set<HostFlag>& flags, const Catalog& catalog,
                                 const DeviceInfo& device) {
  auto globs = experiment.benchmarks;
  const Catalog own = selectBenchmarks(catalog, globs);
  for (const BenchmarkInfo& upload : catalog) {
    if (upload.family() != "upload" || !upload.flag || !flags.contains(*upload.flag) ||
        std::ranges::count(own, upload.flag, &BenchmarkInfo::flag) > 0) {
      continue;
    }
    globs.insert(globs.end(), {"upload/*-write", upload.key});
  }
  std::vector<std::string> keys;
  for (const BenchmarkInfo& benchmark : selectBenchmarks(catalog, globs)) {
    const Memory kind = benchmark.memory == Memory::svm ? Memory::buffer : benchmark.memory;
    if (kind != Memory::host && !memories.contains(kind)) continue;
    if (benchmark.flag && !flags.contains(*benchmark.flag)) continue;
    if (benchmark.technique == Technique::cuda && !device.cuda) continue;
    keys.push_back(benchmark.key);
  }
  return keys;
}

}  // namespace clferry
