// Every page and tab, in each size and colour. With CLFERRY_SCREENSHOTS set to a folder, each is
// saved there as a picture.

#include <QComboBox>
#include <QFileInfo>
#include <QLabel>
#include <QLineEdit>
#include <QTabBar>
#include <QTreeView>

#include "core/lessons/lesson_file.hpp"
#include "tests/support/full.hpp"
#include "tests/support/window_driver.hpp"
#include "tests/ui/layout_faults.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/lessons_page.hpp"
#include "ui/session/history.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/images/image_view.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry::test {
namespace {

/// Nobody sees the window, and painting it would take most of the tests' time.
class Unpainted final : public QObject {
  bool eventFilter(QObject*, QEvent* event) override {
    return event->type() == QEvent::UpdateRequest;
  }
};

class Layout : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
    window_->installEventFilter(&unpainted_);
  }

  void TearDown() override { setAppearance(Appearance::system); }

  void resizeTo(QSize size) {
    window_->setWindowState(Qt::WindowNoState);
    window_->resize(size);
    settle();
  }

  /// A layout may ask for another in turn.
  static void settle() {
    for (int i = 0; i < 4; ++i) QCoreApplication::processEvents();
  }

  void inEveryShape(const std::function<void()>& look) {
    for (const Appearance appearance : {Appearance::light, Appearance::dark}) {
      setAppearance(appearance);
      for (const QSize size : {QSize(1280, 720), QSize(1366, 768), QSize(1920, 1080), QSize()}) {
        if (size.isEmpty()) present();
        settle();
        size_ = size.isEmpty() ? QSize(1280, 720) : size;
        shape_ = qtText(name(appearance)) + "-" +
                 (size.isEmpty() ? "present" : QString::number(size.width()));
        resizeTo(size_);
        look();
      }
      present();
    }
  }

  void check(const QString& screen) {
    settle();
    const QString title = screen + "-" + shape_;
    EXPECT_EQ(window_->size(), size_) << title.toStdString();
    EXPECT_EQ(layoutFaultsIn(*window_).join('\n').toStdString(), "") << title.toStdString();
    if (const QString folder = qEnvironmentVariable("CLFERRY_SCREENSHOTS"); !folder.isEmpty())
      window_->grab().save(folder + "/" + QString(title).remove(' ') + ".png");
  }

  void checkTabs(const QString& bar, const QString& screen, const QStringList& only = {}) {
    auto& tabs = find<QTabBar>(bar);
    for (int i = tabs.count(); i-- > 0;) {
      if (only.isEmpty() ? !tabs.isTabVisible(i) : !only.contains(tabs.tabText(i))) continue;
      tabs.setCurrentIndex(i);
      check(screen + "-" + tabs.tabText(i));
    }
  }

  void measure(const QString& experiment, const QString& size, const QString& iterations = "3") {
    pick("experiment", experiment);
    type("size", size);
    type("iterations", iterations);
    runToEnd();
  }

  Unpainted unpainted_;
  QSize size_;
  QString shape_;
};

TEST_F(Layout, TheChartAndTheImagesFillTheFirstScreen) {
  for (const char* frame : {"64", "16x12x8"}) {
    measure("Six methods", frame, "1");
    for (const QSize size : {QSize(1280, 720), QSize(1366, 768)}) {
      resizeTo(size);
      int area = find<ChartView>().width() * find<ChartView>().height();
      for (const char* name : {"frameView", "transposeView"}) {
        const int side = std::min(find<ImageView>(name).width(), find<ImageView>(name).height());
        EXPECT_GE(side, 240) << frame;
        RecordProperty(name + std::to_string(size.width()) + "_" + frame, side);
        area += side * side;
      }
      const int share = 100 * area / (size.width() * size.height());
      EXPECT_GE(share, 50) << frame;
      RecordProperty("percent" + std::to_string(size.width()) + "_" + frame, share);
      EXPECT_FALSE(find<QTreeView>("results").isVisible());
    }
  }
}

TEST_F(Layout, OfThePagesBeforeAnyRun) {
  inEveryShape([&] {
    for (const char* page : {"Advice", "Program", "Kernel", "Lessons", "Benchmarks"}) {
      trigger(page);
      check(QString("empty-") + page);
    }
  });
}

TEST_F(Layout, OfBenchmarks) {
  measure("Six methods", "64");
  inEveryShape([&] {
    checkTabs("chartTabs", "six");
    trigger("Results Table");
    check("six-table");
    trigger("Results Table");
  });
}

TEST_F(Layout, OfTheExperimentWithMostRoutes) {
  measure("Upload routes", "64", "1");
  inEveryShape([&] { check("uploads"); });
}

TEST_F(Layout, OfTheTabsOfStreamsInSeveralSizes) {
  measure("Streaming", "32, 64");
  inEveryShape([&] { checkTabs("chartTabs", "streams", {"Sweep", "Timeline"}); });
}

TEST_F(Layout, OfTwoRuns) {
  for (const char* device : {"cpu", "gpu"})
    QFile::copy(QString(":/recordings/six-ways-%1.jsonl").arg(device),
                scratch_.path(QString(device) + ".jsonl"));
  drop({"cpu.jsonl", "gpu.jsonl"});
  inEveryShape([&] { check("compared"); });
}

TEST_F(Layout, OfAdviceForAVolume) {
  turnTo("Advice");
  type("size", "32x24x8");
  pick("direction", "Down");
  pick("object", "Reused");
  pick("adviceFrames", "The same");
  runToEnd();
  ASSERT_GE(find<QTreeView>("routes").model()->rowCount(), 2);
  inEveryShape([&] { check("advice"); });
}

TEST_F(Layout, OfAProgramAndItsEarlierTrace) {
  turnTo("Program");
  find<QLineEdit>("program").setText(CLFERRY_TRACED " build-in-loop 2");
  runToEnd();
  awaitTasks();
  const QString trace = keptTraces.all().at(0).filePath();
  window_->openFiles({trace, trace});
  awaitTasks();
  ASSERT_TRUE(find<QTabBar>("traceTabs").isTabVisible(5));
  inEveryShape([&] { checkTabs("traceTabs", "program"); });
}

TEST_F(Layout, OfAKernel) {
  turnTo("Kernel");
  pick("kernelFile", "Starter: transpose");
  type("size", "256x128");
  find<QLineEdit>("locals").setText("8x8, 16x4");
  runToEnd();
  ASSERT_TRUE(waitFor([&] { return !running() && find<QWidget>("accessPicture").isVisible(); }));
  const int why = find<QTabBar>("tuningTabs").currentIndex();
  inEveryShape([&] {
    checkTabs("tuningTabs", "kernel");
    find<QTabBar>("tuningTabs").setCurrentIndex(why);
    checkTabs("pictureTabs", "kernel-Why");
  });
}

class LayoutOfALesson : public Layout, public testing::WithParamInterface<std::string> {};

TEST_P(LayoutOfALesson, InEachStep) {
  const QString lesson = qtText(GetParam());
  window_->turnTo<LessonsPage>().openFiles({findLesson(lesson)});
  click("next");
  click("1 does not hold");
  click("next");
  click("recordings");
  inEveryShape([&] {
    if (full() || lesson != "host-pointer-flags") checkTabs("steps", lesson);
    find<QTabBar>("steps").setCurrentIndex(5);
    checkTabs("lessonCharts", lesson);
    auto charts = window_->findChildren<ChartView*>();
    charts.removeIf([](const QWidget* each) { return !each->isVisible(); });
    EXPECT_NEAR(charts.at(0)->chart()->plotArea().width(),
                charts.at(1)->chart()->plotArea().width(), 2)
        << "one time has one length, " << shape_.toStdString();
  });
}

/// The sample has the first, the one with most bars, for its charts, and the one with an editor.
std::vector<std::string> lessonNames() {
  if (!full()) return {"six-ways", "host-pointer-flags", "your-transpose"};
  std::vector<std::string> all;
  for (const QString& path : builtInLessons())
    all.push_back(QFileInfo(path).baseName().toStdString());
  return all;
}

INSTANTIATE_TEST_SUITE_P(Lessons, LayoutOfALesson, testing::ValuesIn(lessonNames()));

TEST_F(Layout, OfAClass) {
  saveClass(scratch_, "your-transpose", 12);
  scratch_.write("notes.txt", "Room 12");
  window_->turnTo<LessonsPage>().gatherClass(scratch_.path());
  awaitTasks();
  inEveryShape([&] { checkTabs("classTabs", "class"); });
}

TEST(LayoutFaults, AreFoundWhereTheyAre) {
  const auto faultsOf = [](QWidget* part, QSize size) {
    QWidget window;
    part->setParent(&window);
    part->setFixedSize(size);
    window.resize(400, 300);
    window.show();
    QCoreApplication::processEvents();
    return layoutFaultsIn(window).join('\n').toStdString();
  };
  using testing::HasSubstr;
  EXPECT_EQ(faultsOf(new QLabel("Of the budget"), {200, 30}), "");
  EXPECT_THAT(faultsOf(new QLabel("Of the budget"), {40, 30}), HasSubstr("cuts 'Of the budget'"));

  auto* both = new QWidget;
  for (const char* text : {"One text", "Another"}) new QLabel(text, both);
  EXPECT_THAT(faultsOf(both, {200, 30}), HasSubstr("lies over"));

  auto* table = new TableView("routes", "Routes");
  table->showTable({{{"Median time"}, {"Of the budget"}}});
  EXPECT_THAT(faultsOf(table, {100, 100}), HasSubstr("hides a column"));

  auto* chart = new ChartView;
  chart->setChartData({ChartKind::comparison,
                       "Many",
                       {},
                       Bars(40, {{0, {}, "a"}, Estimate{Millis(1)}, {}, "1 ms"})});
  EXPECT_THAT(faultsOf(chart, {400, 300}), HasSubstr("has to be scrolled"));
}

}  // namespace
}  // namespace clferry::test
