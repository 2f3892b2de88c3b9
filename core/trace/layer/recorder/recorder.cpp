#include "core/trace/layer/recorder/recorder.hpp"

#include <pthread.h>

#include "core/trace/layer/recorder/hooks.hpp"
#include "core/trace/layer/recorder/scripts.hpp"

namespace clferry::layer {

void recordCalls(Table& table) {
  using namespace recorder;
  if (writer().detail() == format::Detail::counts) return;
  Table& beneath = recorder::driver() = table;
  passOverModuleOf(&format::functions);
  findPython();
  pthread_atfork(nullptr, nullptr, [] {
    forgetThisThread();
    forgetStamps();
  });
  for (const auto hook : {recordSetUp, recordPrograms, recordLaunches, recordAllocations,
                          recordTransfers, recordMapsAndCopies, recordEvents, recordExtensions}) {
    hook(table);
  }
  // What its declaration says is all that there is to know of any other function.
  forEachFunction([&]<auto entry> {
    if (table.*entry == beneath.*entry) record<entry>(table, timesOnly);
  });
}

}  // namespace clferry::layer
