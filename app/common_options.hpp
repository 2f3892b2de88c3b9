#pragma once

#include <map>
#include <set>

#include <CLI/CLI.hpp>

#include "app/command.hpp"
#include "core/run/options.hpp"

namespace clferry {

void addDeviceOption(CLI::App& app, std::string& device);

/// The options that describe a request, as the user typed them.
class RequestOptions {
 public:
  /// What the help says of them: lists that are crossed, one frame, or changes to a lesson's own.
  enum class Purpose : std::uint8_t { cross, describeOne, change };

  /// The help of `run` has them all, and the others' only `shown`. The rest are known all the same,
  /// so that a refusal can say why.
  void declare(CLI::App& app, Purpose purpose, const std::set<Option>& shown = {});

  [[nodiscard]] bool has(Option option) const;
  [[nodiscard]] OptionValues values() const;
  /// Leaves what was not given as it is. Throws InputError.
  void applyTo(Request& request) const;

 private:
  std::map<Option, Words> typed_;
};

}  // namespace clferry
