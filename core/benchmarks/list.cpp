#include "core/benchmarks/list.hpp"

namespace clferry {

Benchmarks allBenchmarks() {
  Benchmarks list;
  // Each line declares a function of the file with that name, and calls it.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define ADD(function)         \
  void function(Benchmarks&); \
  function(list)
  ADD(addTutorial);
  ADD(addUpload);
  ADD(addDownload);
  ADD(addRoundTrip);
  ADD(addStream);
  ADD(addQueue);
  ADD(addDisplay);
  ADD(addCopy);
  ADD(addTranspose);
#ifdef CLFERRY_CLBLAST
  ADD(addClblast);
#endif
  ADD(addConvolve);
  ADD(addSample);
  ADD(addAccess);
  ADD(addCuda);
#undef ADD
  return list;
}

}  // namespace clferry
