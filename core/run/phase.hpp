#pragma once

#include <span>
#include <string>
#include <vector>

namespace clferry {

/// A part of a step. Any route may use these, and a workload may declare others.
struct Phase {
  std::string name;

  static const Phase readBack, pageFaults, allocate, fill, transfer, work, download, firstUse,
      release;

  auto operator<=>(const Phase&) const = default;
};

// Only a lack of memory at the start can make these throw.
// NOLINTBEGIN(bugprone-throwing-static-initialization,cert-err58-cpp)
inline const Phase Phase::readBack{"read-back"}, Phase::pageFaults{"page-faults"},
    Phase::allocate{"allocate"}, Phase::fill{"fill"}, Phase::transfer{"transfer"},
    Phase::work{"work"}, Phase::download{"download"}, Phase::firstUse{"first-use"},
    Phase::release{"release"};
// NOLINTEND(bugprone-throwing-static-initialization,cert-err58-cpp)

/// Every phase of a workload that has these of its own, in the order in which they happen.
inline std::vector<Phase> phasesAround(std::span<const Phase> own) {
  std::vector all{Phase::readBack, Phase::pageFaults, Phase::allocate,
                  Phase::fill,     Phase::transfer,   Phase::work};
  all.insert(all.end(), own.begin(), own.end());
  all.insert(all.end(), {Phase::download, Phase::firstUse, Phase::release});
  return all;
}

}  // namespace clferry
