#include "core/trace/sampling/python_threads.hpp"

namespace clferry::trace {

std::vector<Address> PythonThreads::listFrom(Address head, std::size_t next) const {
  constexpr std::size_t longest = 256;
  std::vector<Address> list;
  for (Address each = memory_.at(head).value_or(0); each != 0 && list.size() < longest;
       each = memory_.at(each + next).value_or(0)) {
    if (std::ranges::count(list, each) > 0) break;
    list.push_back(each);
  }
  return list;
}

bool PythonThreads::look(SampleRecords& records, SampleRecords::Stacks& stacks) {
  if (!memory_.at(layout_.runtime)) return false;
  std::map<Address, Known> threads;
  std::vector<python::Level> stack;
  for (const Address interpreter :
       listFrom(layout_.runtime + layout_.firstInterpreter, layout_.nextInterpreter)) {
    for (const Address state : listFrom(interpreter + layout_.firstThread, layout_.nextThread)) {
      Known known = threads_[state];
      if (known.thread == 0) known.thread = records.newId();
      // A stack that changed under the reading counts as the one before.
      if (python::readStack(state, layout_, memory_, stack))
        known.frame = frames_.idOf(stack, layout_, memory_, records).value_or(known.frame);
      threads[state] = known;
      stacks[known.thread] = known.frame;
    }
  }
  threads_ = std::move(threads);
  return true;
}

}  // namespace clferry::trace
