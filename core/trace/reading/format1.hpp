#pragma once

#include <set>
#include <unordered_map>

#include "core/trace/reading/layout.hpp"

namespace clferry::trace {

/// Turns the records of format 1 into today's. They have no wait lists, events or arguments, and a
/// stack is one frame.
class Format1 {
 public:
  /// For each record, in the file's order. Nothing if it makes no sense.
  std::optional<std::string> migrated(format::Kind kind, RawBytes record);

 private:
  std::optional<std::string> migratedCall(RawBytes record);

  std::unordered_map<Id, std::string> texts_;
  std::set<Id> threads_;
  std::set<Id> kernels_;
};

}  // namespace clferry::trace
