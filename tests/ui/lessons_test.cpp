#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTabBar>
#include <QTest>
#include <QTextBrowser>
#include <QTreeWidget>

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"
#include "ui/lessons/lessons_page.hpp"
#include "ui/session/history.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/main_window.hpp"

namespace clferry {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class LessonMode : public testing::Test {
 protected:
  void SetUp() override { QSettings().clear(); }

  void open() {
    window = std::make_unique<MainWindow>(CLFERRY_WORKER);
    window->turnTo<LessonsPage>();
    window->show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(window.get()));
  }

  template <class Widget>
  Widget& find(const QString& name = {}) {
    auto* widget = window->findChild<Widget*>(name);
    if (widget == nullptr) throw std::runtime_error("no widget " + name.toStdString());
    return *widget;
  }

  void click(const QString& name) {
    auto& button = find<QAbstractButton>(name);
    ASSERT_TRUE(QTest::qWaitFor([&] { return button.isVisible() && button.isEnabled(); }, 60'000))
        << name.toStdString();
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
  }

  void chooseFile(const QString& button, const QString& name) {
    click(button);
    auto& dialog = find<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(scratch.path(name));
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  void saveAs(const QString& button, const QString& name) {
    chooseFile(button, name);
    ASSERT_TRUE(QTest::qWaitFor(
        [&] { return find<QLabel>("lessonTitle").text().endsWith("Saved " + name); }, 60'000));
  }

  void begin(int lesson) {
    auto& list = find<QTreeWidget>("lessons");
    list.setCurrentItem(list.topLevelItem(lesson));
    click("begin");
  }

  void change(const QString& size, const QString& iterations) {
    find<QComboBox>("lesson-size").setCurrentText(size);
    find<QComboBox>("lesson-iterations").setCurrentText(iterations);
  }

  void runToVerdicts() {
    click("run");
    ASSERT_TRUE(QTest::qWaitFor([&] { return find<QTreeView>("verdicts").isVisible(); }, 200'000));
    ASSERT_TRUE(
        QTest::qWaitFor([&] { return find<QAbstractButton>("run").text() == "Run"; }, 60'000));
  }

  std::string column(int index) {
    const auto& table = *find<QTreeView>("verdicts").model();
    return (table.headerData(index, Qt::Horizontal).toString() + ": " +
            table.index(0, index).data().toString())
        .toStdString();
  }

  test::Scratch scratch;
  std::unique_ptr<MainWindow> window;
};

TEST_F(LessonMode, ProgressSurvivesClosingUntilTheStudentStartsOver) {
  open();
  begin(5);
  click("next");
  click("1 holds");
  click("next");
  change("32", "3");
  runToVerdicts();
  const std::string verdict = column(2);
  QTest::keyClicks(&find<QPlainTextEdit>("answer"), "Where <b>filters</b> are needed.");

  open();
  begin(5);
  EXPECT_TRUE(find<QTreeView>("verdicts").isVisible());
  EXPECT_THAT(column(1), testing::StartsWith("Your prediction: holds"));
  EXPECT_EQ(column(2), verdict);
  find<QTabBar>("steps").setCurrentIndex(6);
  click("export");
  EXPECT_THAT(find<QLabel>("bannerText").text().toStdString(), HasSubstr("needs your name"));
  QTest::keyClicks(&find<QLineEdit>("student"), "Desk 7");
  click("export");
  EXPECT_TRUE(find<QFileDialog>().selectedFiles().at(0).endsWith("/Desk 7 - sampling.html"));
  delete &find<QFileDialog>();
  saveAs("export", "page.html");
  EXPECT_TRUE(scratch.read("page.html").contains("Where &lt;b&gt;filters&lt;/b&gt; are needed."));

  click("startOver");
  find<QMessageBox>().button(QMessageBox::Yes)->click();
  EXPECT_TRUE(find<QLabel>("question").isVisible());
  EXPECT_FALSE(find<QAbstractButton>("1 holds").isChecked());
  EXPECT_EQ(find<QPlainTextEdit>("answer").toPlainText(), "");
  EXPECT_TRUE(keptRuns.all().at(0).fileName().contains("Lesson sampling"));
}

TEST_F(LessonMode, AStudentPredictsRunsTriesAgainAndHandsInAPage) {
  open();
  begin(5);
  EXPECT_EQ(find<QLabel>("question").text(), "Where do images pay?");
  click("next");
  click("1 does not hold");
  click("next");
  EXPECT_FALSE(find<QAbstractButton>("next").isEnabled()) << "no verdict before a run";
  change("64", "5");
  runToVerdicts();
  EXPECT_THAT(column(1), testing::StartsWith("Your prediction: does not hold"));
  EXPECT_THAT(column(2), HasSubstr("Your run with\nsize 64"));
  EXPECT_THAT(column(3), HasSubstr("Recorded GPU"));
  EXPECT_THAT(find<QTextBrowser>("evidence").toPlainText().toStdString(),
              HasSubstr("“Image reads”"));
  EXPECT_FALSE(find<QAbstractButton>("1 holds").isEnabled());

  click("next");
  click("next");
  click("tryAgain");
  EXPECT_EQ(find<QComboBox>("lesson-pixel").currentText(), "rgba8");
  EXPECT_TRUE(find<QLabel>("lessonTask").isVisible());
  EXPECT_THAT(find<QLabel>("lessonTask").text().toStdString(), testing::EndsWith("press Run."));
  change("big", "2");
  click("run");
  EXPECT_THAT(find<QLabel>("bannerText").text().toStdString(), HasSubstr("not a frame size"));
  change("32", "2");
  runToVerdicts();
  EXPECT_THAT(column(3), HasSubstr("rgba8 pixels"));

  find<QTabBar>("steps").setCurrentIndex(6);
  QTest::keyClicks(&find<QLineEdit>("student"), "<b>Desk 7");
  saveAs("export", "page.html");
  const QByteArray page = scratch.read("page.html");
  EXPECT_THAT(page.toStdString(),
              AllOf(HasSubstr("&lt;b&gt;Desk 7"), HasSubstr("\">does not hold"),
                    testing::Not(HasSubstr("--size")), HasSubstr("Recorded CPU")));
  EXPECT_EQ(page.count("<img "), 5) << "the diagram, and a chart for each of four runs";
  const QByteArray png =
      QString(page).section("image/png;base64,", 1).section('"', 0, 0).toLatin1();
  EXPECT_EQ(QImage::fromData(QByteArray::fromBase64(png)).pixelColor(0, 0), QColor(Qt::white));
}

TEST_F(LessonMode, WithNoDriverItGoesOnWithTheRecordingsAndPresentsThemLarge) {
  const test::OnlyDriver none;
  open();
  ASSERT_TRUE(QTest::qWaitFor([&] { return find<Banner>().isVisible(); }, 60'000));
  begin(0);
  click("next");
  click("next");
  EXPECT_FALSE(find<QAbstractButton>("run").isEnabled());
  click("recordings");
  EXPECT_EQ(column(1), "Recorded GPU: ● holds");
  EXPECT_THAT(find<QLabel>("sources").text().toStdString(),
              AllOf(HasSubstr("NVIDIA"), HasSubstr("driver")));

  const auto sizes = [&] {
    return std::pair(find<QLabel>("question").font().pointSizeF(),
                     find<QLabel>("introduction").font().pointSizeF());
  };
  const auto before = sizes();
  QTest::keyClick(window.get(), Qt::Key_F11);
  ASSERT_TRUE(QTest::qWaitFor([&] { return window->isFullScreen(); }, 60'000));
  EXPECT_NEAR(sizes().first, before.first * 1.4, 0.1);
  EXPECT_NEAR(sizes().second, before.second * 1.4, 0.1);
}

TEST_F(LessonMode, AWrongPredictionIsMarkedAndTheDiagramSaysWhichRoutesAllocate) {
  open();
  begin(0);
  const QString routes =
      find<QLabel>("question").parent()->findChild<QWidget*>("diagram")->accessibleDescription();
  EXPECT_THAT(routes.toStdString(),
              HasSubstr("New image: Host array → new Image. 6 Write image: Host array → Image"));
  for (const char* button : {"next", "1 does not hold", "next", "recordings"}) click(button);
  EXPECT_EQ(column(1), "Your prediction: does not hold ✗ wrong");
  EXPECT_EQ(column(2), "Recorded GPU: ● holds");
}

TEST_F(LessonMode, AClickerGoesThroughAPresentedLesson) {
  const test::OnlyDriver none;
  open();
  ASSERT_TRUE(QTest::qWaitFor([&] { return find<Banner>().isVisible(); }, 60'000));
  QTest::keyClick(window.get(), Qt::Key_F11);
  const auto& steps = find<QTabBar>("steps");
  const auto reach = [&](int step, Qt::Key key) {
    // A long step scrolls first.
    for (int presses = 0; presses < 4 && steps.currentIndex() != step; ++presses) {
      QCoreApplication::processEvents();
      QTest::keyClick(window->focusWidget(), key);
    }
    EXPECT_EQ(steps.currentIndex(), step);
  };
  for (int step = 1; step <= 6; ++step)
    reach(step, std::array{Qt::Key_PageDown, Qt::Key_Right, Qt::Key_Space}.at(
                    static_cast<std::size_t>(step % 3)));
  reach(5, Qt::Key_PageUp);
  reach(4, Qt::Key_Left);
}

TEST_F(LessonMode, ATeacherEditsACopyAndIsToldTheLineOfAMistake) {
  open();
  saveAs("copyLesson", "mine.toml");
  const QByteArray copy = scratch.read("mine.toml");
  scratch.write("mine.toml", QByteArray(copy).replace("question =", "query ="));
  chooseFile("openLesson", "mine.toml");
  EXPECT_THAT(find<Banner>().findChild<QLabel*>()->text().toStdString(),
              HasSubstr("line 2: a lesson has no key 'query'"));
  scratch.write("mine.toml", QByteArray(copy).replace("refresh a grid", "refresh <b>it</b>"));
  chooseFile("openLesson", "mine.toml");
  EXPECT_EQ(find<QLabel>("question").text(), "How do I refresh <b>it</b> on the device?");
  EXPECT_EQ(find<QLabel>("question").textFormat(), Qt::PlainText);
}

}  // namespace
}  // namespace clferry
