#pragma once

#include <memory>

#include "core/analysis/results/results.hpp"

namespace clferry::user {

/// What a run says of the user's kernel. Its numbers are those of the run's cases.
struct Tuning {
  explicit Tuning(std::shared_ptr<const Run> measured);

  [[nodiscard]] const Description& description() const { return run->plan().kernel.value(); }
  [[nodiscard]] const Result& at(std::size_t index) const { return results.cases.at(index); }
  /// The baseline's time over this one's.
  [[nodiscard]] std::optional<Comparison> gainOf(std::size_t index) const;
  /// The row's own result if it is wrong, and else the one that all right configurations have.
  [[nodiscard]] std::size_t pictured(std::size_t index) const;
  /// That of the right configurations, in full. Empty if there is none, or if it is no image.
  [[nodiscard]] Frame result() const;
  /// The case that Oclgrind can tell most about: one that failed, or else the fastest with groups.
  [[nodiscard]] std::optional<std::size_t> worthSimulating() const;

  std::shared_ptr<const Run> run;
  Results results;
  std::vector<std::size_t>
      rows;  ///< Configurations and rivals: the fastest first, the failed last.
  std::optional<std::size_t> baseline;  ///< The first configuration that is right.
  std::optional<std::size_t> winner;    ///< The fastest so far of those that have been checked.
};

/// The best time for each pair of values of two parameters, whatever the others are.
struct HeatMap {
  struct Axis {
    std::string name;
    std::vector<std::string> values;
  };

  Axis across;
  Axis down;
  /// By row, then column: the fastest right case, or else any that has these values.
  std::vector<std::vector<std::optional<std::size_t>>> cells;
};

/// Those that take several values, the most varied first: defines, and the sides of a group.
std::vector<std::string> parametersOf(const Tuning& tuning);
/// Both are among `parametersOf`.
HeatMap heatMapOf(const Tuning& tuning, const std::string& across, const std::string& down);

}  // namespace clferry::user
