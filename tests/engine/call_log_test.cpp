#include "core/engine/calls/call_log.hpp"

#include <thread>

#include <gtest/gtest.h>

namespace clferry {
namespace {

TEST(CallLog, DoesNotHearTheThreadOfAnotherRun) {
  CallLog log;
  log.begin();
  std::thread([] { logOtherWork("theirs", ""); }).join();
  logOtherWork("ours", "");
  ASSERT_EQ(log.calls().size(), 1U);
  EXPECT_EQ(log.calls().front().function, "ours");
}

}  // namespace
}  // namespace clferry
