#pragma once

#include <QString>
#include <span>
#include <string>
#include <vector>

// The kernels' own source, which is embedded as it is when clferry is built.
namespace clferry {

struct Listing {
  QString title;
  QString text;
};

/// Each kernel with what it includes. A name that this version does not have is left out.
std::vector<Listing> listingsOf(std::span<const std::string> kernels);

}  // namespace clferry
