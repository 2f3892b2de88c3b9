#include <QLabel>
#include <QTest>

#include <gmock/gmock.h>

#include "tests/support/faulty_driver.hpp"
#include "tests/support/scratch.hpp"
#include "ui/window/main_window.hpp"

namespace clferry::test {
namespace {

TEST(OldDevice, AloneIsNoDeviceForTheWindow) {
  const OnlyDriver pocl("libpocl.so.2");
  const FaultyDriver driver("device language=1.1");
  MainWindow window(CLFERRY_WORKER);
  window.show();
  const auto& banner = *window.findChild<QLabel*>("bannerText");
  ASSERT_TRUE(QTest::qWaitFor([&] { return banner.isVisible(); }, 60'000));
  EXPECT_THAT(banner.text().toStdString(), testing::HasSubstr("clferry needs 1.2"));
}

}  // namespace
}  // namespace clferry::test
