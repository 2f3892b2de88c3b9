#pragma once

#include <QString>
#include <span>
#include <string>
#include <vector>

// The benchmarks' and kernels' own source, which is embedded as it is when clferry is built.
namespace clferry {

struct Listing {
  QString title;
  QString text;
};

/// First the timed step: the classes of these names, then those that they derive from. Then each
/// kernel with what it includes. A name that this version does not have is left out.
std::vector<Listing> listingsOf(std::span<const std::string> classes,
                                std::span<const std::string> kernels);

}  // namespace clferry
