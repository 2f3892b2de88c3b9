// The first screen, the toolbar, Help, presenting, and runs that are compared.

#include <QAction>
#include <QComboBox>
#include <QInputDialog>
#include <QLabel>
#include <QTabBar>
#include <QTest>
#include <QTextBlock>
#include <QTextBrowser>
#include <QToolBar>
#include <QTreeView>

#include "tests/support/window_driver.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/images/image_pane.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;

class Showing : public Window {
 protected:
  std::string tools() {
    QStringList names;
    for (const QAction* action : find<QToolBar>("tools").actions()) {
      if (action->isVisible() && !action->icon().isNull()) names << action->iconText();
    }
    return names.join('|').toStdString();
  }
};

TEST_F(Showing, TheFirstScreenSaysWhatToDoAndLeadsToTheOtherPages) {
  open();
  auto& welcome = find<QTextBrowser>("welcome");
  ASSERT_TRUE(welcome.isVisible());
  EXPECT_EQ(tools(), "Open|Compare|Save|Export|Table|Chart|Present|Help");
  Q_EMIT welcome.anchorClicked(QUrl("Advice"));
  EXPECT_EQ(tools(), "Save|Present|Help");
  present();
  EXPECT_FALSE(find<QWidget>("run").isVisible());
  EXPECT_EQ(tools(), "Run|Stop|Save|Present|Help");
}

TEST_F(Showing, HelpOpensTheManualAtThePageInView) {
  open();
  for (const auto& [page, heading] : {std::pair("Benchmarks", "Results"),
                                      {"Advice", "Advice"},
                                      {"Program", "program"},
                                      {"Kernel", "kernel"},
                                      {"Lessons", "Teaching"}}) {
    turnTo(page);
    trigger("Help for This Page");
    const QTextBlock first = find<QTextBrowser>("manual").textCursor().block();
    EXPECT_GT(first.blockFormat().headingLevel(), 0) << page;
    EXPECT_THAT(first.text().toStdString(), HasSubstr(heading));
  }
}

TEST_F(Showing, PresentingKeepsTheFirstScreenAndAClickerTurnsItsTabs) {
  saveInvented(scratch_.path("a.jsonl"), 2);
  open();
  drop({"a.jsonl"});
  const auto onShow = [&] {
    return std::array{find<ChartView>().isVisible(), find<ImagePane>().isVisible(),
                      find<QTreeView>("results").isVisible(), find<QLabel>("finding").isVisible()};
  };
  const qreal usual = find<ChartView>().font().pointSizeF();
  QTest::keyClick(window_.get(), Qt::Key_F11);
  EXPECT_EQ(onShow(), (std::array{true, true, false, true}));
  EXPECT_GT(find<ChartView>().font().pointSizeF(), 1.3 * usual);
  QTest::keyClick(window_.get(), Qt::Key_PageDown);
  EXPECT_EQ(find<QTabBar>("chartTabs").currentIndex(), 1);
  QTest::keyClick(window_.get(), Qt::Key_Escape);
  QTest::keyClick(window_.get(), Qt::Key_PageDown);
  EXPECT_EQ(find<QTabBar>("chartTabs").currentIndex(), 1);
}

TEST_F(Showing, RunsOnTwoDevicesAreNamedByThemAndCanBeRenamed) {
  saveInvented(scratch_.path("a.jsonl"), 29, "Slow one");
  saveInvented(scratch_.path("b.jsonl"), 1, "Fast one");
  open();
  drop({"a.jsonl", "b.jsonl"});
  EXPECT_EQ(cell("a", "Change"), "29× faster");
  EXPECT_EQ(find<QComboBox>("shownRun").currentText(), "Fast one");
  click("renameRun");
  find<QInputDialog>().setTextValue("<b>Desk 7");
  find<QInputDialog>().accept();
  EXPECT_EQ(find<QComboBox>("shownRun").currentText(), "<b>Desk 7");

  useDialog("Export a Short Table", "short.csv");
  const auto rows = parseCsv(scratch_.read("short.csv"));
  ASSERT_EQ(rows.size(), 4U);
  EXPECT_EQ(rows[0].size(), 12U);
  EXPECT_EQ(rows[0].at("width") + " " + rows[0].at("height") + " " + rows[0].at("pixel"),
            "1000 1000 f32");
  EXPECT_EQ(rows[1].at("run") + " " + rows[1].at("route"), "Slow one a");
  EXPECT_NEAR(number(rows[1].at("median_ms")), 29, 0.1);
}

}  // namespace
}  // namespace clferry::test
