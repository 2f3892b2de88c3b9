#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/run/catalog.hpp"

namespace clferry {

/// A ready set of benchmarks that answers one question.
struct Experiment {
  std::string id;
  std::string title;
  std::string question;
  std::vector<std::string> benchmarks;  ///< Keys or globs.
  std::set<HostFlag> flags;             ///< The flags that are ticked to begin with.
};

/// The first is the default, in the window and in the terminal.
std::span<const Experiment> experiments();

/// Those, and one for each family of the catalog that has none of its own.
std::vector<Experiment> experimentsIn(const Catalog& catalog);

/// The default one for an unknown id.
Experiment experimentNamed(std::string_view id, const Catalog& catalog = {});

/// The experiment's keys for the ticked kinds of memory and flags. A flag that it has no route for
/// adds that flag's upload, along with the plain write that it is compared with.
std::vector<std::string> keysFor(const Experiment& experiment, const std::set<Memory>& memories,
                                 const std::set<HostFlag>& flags, const Catalog& catalog,
                                 const DeviceInfo& device);

}  // namespace clferry
