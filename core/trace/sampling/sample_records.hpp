#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/trace/layer/format.hpp"

namespace clferry::trace {

/// The sampler's records, as chunks for a trace file.
class SampleRecords {
 public:
  using Stacks = std::map<format::Id, format::Id>;  ///< Innermost frames, by their threads.

  format::Id newId() { return ++lastId_; }
  // Each gives the id of a record, which it adds if that is new.
  format::Id text(const std::string& text);
  format::Id frame(format::ScriptFrame frame);
  format::Id frame(format::Frame frame);

  void addLook(std::uint64_t time, const Stacks& stacks);

  [[nodiscard]] const std::vector<std::string>& chunks() const { return chunks_; }

 private:
  void append(const std::string& record);

  format::Id lastId_ = format::firstSamplersId;
  std::map<std::string, format::Id> texts_;
  std::map<std::array<std::uint64_t, 3>, format::Id> frames_;
  Stacks last_;
  std::vector<std::string> chunks_;
};

}  // namespace clferry::trace
