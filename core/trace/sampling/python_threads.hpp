#pragma once

#include "core/trace/layer/python_stacks.hpp"
#include "core/trace/sampling/sample_records.hpp"

namespace clferry::trace {

/// The threads of a Python in another process, which runs on while they are read.
class PythonThreads {
 public:
  PythonThreads(pid_t process, const python::Layout& layout) : memory_(process), layout_(layout) {}

  /// Adds each thread's stack. False if the interpreter is no longer where it was.
  bool look(SampleRecords& records, SampleRecords::Stacks& stacks);

 private:
  struct Known {
    format::Id thread = 0;
    format::Id frame = 0;
  };

  [[nodiscard]] std::vector<Address> listFrom(Address head, std::size_t next) const;

  ProcessMemory memory_;
  python::Layout layout_;
  python::FrameIds frames_;
  std::map<Address, Known> threads_;  ///< By their states.
};

}  // namespace clferry::trace
