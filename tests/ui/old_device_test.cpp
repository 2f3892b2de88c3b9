#include <QLabel>
#include <QTest>

#include <gmock/gmock.h>

#include "tests/support/faulty_driver.hpp"
#include "tests/support/scratch.hpp"
#include "ui/advice/advice_window.hpp"
#include "ui/lessons/lesson_window.hpp"
#include "ui/main_window.hpp"

namespace clferry::test {
namespace {

TEST(OldDevice, AloneIsNoDeviceForAnyWindow) {
  const OnlyDriver pocl("libpocl.so.2");
  const FaultyDriver driver("device language=1.1");
  const auto check = [](QWidget&& window) {
    window.show();
    const auto& banner = *window.findChild<QLabel*>("bannerText");
    ASSERT_TRUE(QTest::qWaitFor([&] { return banner.isVisible(); }, 60'000));
    EXPECT_THAT(banner.text().toStdString(), testing::HasSubstr("clferry needs 1.2"));
  };
  check(MainWindow(CLFERRY_WORKER));
  check(AdviceWindow(CLFERRY_WORKER));
  check(LessonWindow(CLFERRY_WORKER));
}

}  // namespace
}  // namespace clferry::test
