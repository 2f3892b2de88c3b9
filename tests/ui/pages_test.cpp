// What the pages share, and what each keeps to itself.

#include <QComboBox>
#include <QDialog>
#include <QFile>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenuBar>
#include <QPushButton>
#include <QRadioButton>
#include <QTabBar>
#include <QTreeView>

#include "core/images/image_writer.hpp"
#include "core/lessons/lesson_file.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/advice/advice_page.hpp"
#include "ui/lessons/lessons_page.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class SharedWindow : public Window {
 protected:
  std::string pageOnShow() {
    return find<QListWidget>("sideBar").currentItem()->text().toStdString();
  }

  std::string menu(int index) {
    QStringList texts;
    for (const QAction* action : window_->menuBar()->actions().at(index)->menu()->actions()) {
      if (action->isVisible() && !action->isSeparator()) texts.append(action->text().remove('&'));
    }
    return texts.join('|').toStdString();
  }

  void goToTheLessonsRun() {
    turnTo("Lessons");
    for (const char* button : {"begin", "next", "next"}) click(button);
  }

  static qsizetype workers() {
    QFile children("/proc/thread-self/children");
    return children.open(QIODevice::ReadOnly) ? children.readAll().count(' ') : -1;
  }
};

TEST_F(SharedWindow, TheDeviceAndTheFrameThatAreChosenOnOnePageAreMeasuredOnAnother) {
  qputenv("POCL_DEVICES", "pthread basic");
  const auto restore = qScopeGuard([] { qunsetenv("POCL_DEVICES"); });
  open();
  EXPECT_EQ(pageOnShow(), "Benchmarks");
  pick("device", "pthread");
  type("size", "48x20");
  pick("pixel", "u16");
  turnTo("Advice");
  EXPECT_FALSE(find<QWidget>("device0").isVisible()) << "advice is for one device";
  click("run");
  EXPECT_THAT(text("title"), testing::ContainsRegex("^pthread.*48×20 u16"));
  stopAndWait();

  pick("device", "basic");
  goToTheLessonsRun();
  EXPECT_FALSE(find<QComboBox>("size").isVisible()) << "a lesson brings its own frame";
  click("run");
  stopAndWait();
  EXPECT_THAT(text("sources"), StartsWith("Your run: basic"));
}

TEST_F(SharedWindow, RawDataThatIsDroppedOnAdviceIsTheFrameOfTheBenchmarksToo) {
  writeImage(scratch_.path("scan.raw"), noise({{64, 64}, PixelType::u16}));
  open();
  turnTo("Advice");
  drop({"scan.raw"});
  find<QDialog>().accept();
  awaitTasks();
  EXPECT_EQ(pageOnShow(), "Advice");
  click("run");
  EXPECT_THAT(text("title"), HasSubstr("64×64 u16"));
  stopAndWait();
  turnTo("Benchmarks");
  EXPECT_EQ(text("readout"), "64×64 u16");
}

TEST_F(SharedWindow, EachPageIsAsItWasLeft) {
  saveInvented(scratch_.path("kept.jsonl"), 2);
  open();
  drop({"kept.jsonl"});
  showTab(2);
  const std::string status = text("status");
  turnTo("Advice");
  EXPECT_EQ(text("status"), "");
  type("rate", "75");
  click("run");
  stopAndWait();
  turnTo("Lessons");
  for (const char* button : {"begin", "next", "1 does not hold"}) click(button);

  turnTo("Benchmarks");
  EXPECT_EQ(cell("a", "Median time"), "2.00 ms");
  EXPECT_EQ(find<QTabBar>("chartTabs").currentIndex(), 2);
  EXPECT_EQ(text("status"), status);
  EXPECT_EQ(window_->windowTitle(), "kept – clferry");
  turnTo("Advice");
  EXPECT_EQ(find<QComboBox>("rate").currentText(), "75");
  EXPECT_THAT(text("verdict"), HasSubstr("Stopped"));
  turnTo("Lessons");
  const auto& prediction = find<QRadioButton>("1 does not hold");
  EXPECT_TRUE(prediction.isVisible() && prediction.isChecked());
}

TEST_F(SharedWindow, ARunGoesOnBehindOtherPagesWhichCannotMeasureButCanStopIt) {
  open();
  type("size", "256");
  type("iterations", "1000000");
  click("run");
  turnTo("Advice");
  EXPECT_THAT(text("status"), StartsWith("Benchmarks: "));
  QTest::keyClick(window_.get(), Qt::Key_F5);
  find<AdvicePage>().run();
  EXPECT_THAT(text("verdict"), StartsWith("Describe your frame"));
  goToTheLessonsRun();
  find<LessonsPage>().run();
  EXPECT_EQ(workers(), 1);

  click("back");
  ASSERT_TRUE(waitFor([&] { return cell("New grid", "Median time").ends_with('s'); }));
  stopAndWait();
  EXPECT_EQ(workers(), 0);
  EXPECT_TRUE(find<QRadioButton>("1 holds").isEnabled()) << "the lesson has not run";
  turnTo("Benchmarks");
  EXPECT_THAT(text("status"), StartsWith("Stopped"));
}

TEST_F(SharedWindow, ALessonThatEndsBehindAnotherPageWaitsThereWithItsVerdicts) {
  open();
  goToTheLessonsRun();
  click("run");
  turnTo("Benchmarks");
  QTest::keyClick(window_.get(), Qt::Key_F5, Qt::ShiftModifier);
  EXPECT_EQ(workers(), 1);
  QTest::keyClick(window_.get(), Qt::Key_Escape);
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_EQ(pageOnShow(), "Benchmarks");
  EXPECT_TRUE(window_->focusWidget()->isVisible());
  turnTo("Lessons");
  EXPECT_TRUE(find<QTreeView>("verdicts").isVisible());
}

TEST_F(SharedWindow, ADroppedFileTurnsToThePageThatOpensIt) {
  saveInvented(scratch_.path("run.jsonl"), 2);
  scratch_.write("mine.toml", lessonText(findLesson("sampling")));
  writeImage(scratch_.path("scan.png"), noise({{41, 23}, PixelType::u16}));
  open();
  drop({"mine.toml"});
  EXPECT_EQ(pageOnShow(), "Lessons");
  EXPECT_EQ(text("question"), "Where do images pay?");
  drop({"scan.png"});
  EXPECT_EQ(pageOnShow(), "Benchmarks");
  turnTo("Advice");
  drop({"run.jsonl"});
  EXPECT_EQ(pageOnShow(), "Benchmarks");
  EXPECT_EQ(cell("a", "Median time"), "2.00 ms");
}

TEST_F(SharedWindow, TheMenusHoldTheActionsOfThePageOnShow) {
  open();
  turnTo("Advice");
  EXPECT_EQ(menu(0), "Open Image…|Open DICOM Folder…|Save Code…|Quit");
  EXPECT_EQ(menu(1), "Run|Stop|Look for Devices Again");
  turnTo("Lessons");
  EXPECT_EQ(menu(0),
            "Open a Lesson File…|Gather a Class…|Export the Hand-In…|Export Class as CSV…|Export "
            "Class as HTML…|Quit");
  EXPECT_THAT(menu(2), StartsWith("Benchmarks|Advice|Program|Kernel|Lessons|Present|"));
  QTest::keyClick(window_.get(), Qt::Key_O, Qt::ControlModifier);
  EXPECT_EQ(find<QDialog>().windowTitle(), "Open a Lesson");
  delete &find<QDialog>();
  turnTo("Benchmarks");
  EXPECT_THAT(menu(0), StartsWith("Open Image…|Open DICOM Folder…|Open Runs…|"));
  EXPECT_THAT(menu(2), HasSubstr("Results Table"));
}

}  // namespace
}  // namespace clferry::test
