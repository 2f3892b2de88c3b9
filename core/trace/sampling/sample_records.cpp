#include "core/trace/sampling/sample_records.hpp"

#include "core/trace/reading/layout.hpp"

namespace clferry::trace {

Id SampleRecords::text(const std::string& text) {
  Id& id = texts_[text];
  if (id == 0) append(bytesOf(format::Text{.id = id = newId()}, text));
  return id;
}

Id SampleRecords::frame(format::ScriptFrame frame) {
  frame.id = newId();
  append(bytesOf(frame));
  return frame.id;
}

Id SampleRecords::frame(format::Frame frame) {
  Id& id = frames_[{frame.caller, frame.module, frame.address}];
  if (id != 0) return id;
  id = frame.id = newId();
  append(bytesOf(frame));
  return id;
}

void SampleRecords::addLook(std::uint64_t time, const Stacks& stacks) {
  append(bytesOf(format::Look{.time = time}));
  for (const auto& [thread, frame] : stacks) {
    const auto before = last_.extract(thread);
    if (before.empty() || before.mapped() != frame)
      append(bytesOf(format::Seen{.thread = thread, .frame = frame}));
  }
  for (const auto& gone : last_) append(bytesOf(format::Seen{.thread = gone.first}));
  last_ = stacks;
}

void SampleRecords::append(const std::string& record) {
  if (chunks_.empty() || chunks_.back().size() + record.size() > format::chunkBytes)
    chunks_.emplace_back();
  chunks_.back() += record;
}

}  // namespace clferry::trace
