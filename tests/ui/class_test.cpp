// A class's hand-ins in the window.

#include <QCheckBox>
#include <QTabBar>
#include <QTextBrowser>
#include <QTreeView>

#include "tests/support/window_driver.hpp"
#include "ui/charts/chart_view.hpp"

namespace clferry::test {
namespace {

using ClassWindow = Window;

TEST_F(ClassWindow, ADroppedFolderShowsTheRoomAndAnAudienceSeesNoName) {
  saveClass(scratch_, "your-transpose", 4);
  scratch_.write("Desk 9.txt", "forgot");
  open();
  drop({"."});
  EXPECT_THAT(text("classHeadline"), testing::StartsWith("4 hand-ins of"));
  EXPECT_THAT(text("classHeadline"), testing::EndsWith("Skipped: 1 file."));
  find<QTabBar>("classTabs").setCurrentIndex(1);
  const auto dots = [&] {
    return std::get<Bars>(find<ChartView>().chartData().content).at(0).spread.value().runs;
  };
  const auto everything = [&] {
    return (find<QTextBrowser>("classAnswers").toPlainText() +
            find<QTreeView>("classKernels").model()->index(0, 0).data().toString() +
            find<QTreeView>("skipped").model()->index(0, 0).data().toString())
               .toStdString() +
           dots().at(0).run;
  };
  EXPECT_EQ(dots().size(), 2U) << "the others measured another size";
  EXPECT_THAT(everything(), testing::HasSubstr("Desk 3\n<b>Answer</b> 3"));
  EXPECT_THAT(everything(), testing::HasSubstr("Desk 9.txt"));

  present();
  EXPECT_THAT(everything(), testing::HasSubstr("Student 4"));
  EXPECT_THAT(everything(), testing::Not(testing::HasSubstr("Desk")));
  useDialog("Export Class as HTML", "class.html");
  EXPECT_FALSE(scratch_.read("class.html").contains("Desk"));
  present();
  EXPECT_THAT(everything(), testing::Not(testing::HasSubstr("Desk")))
      << "the projector is still on";
  click("nameless");
  useDialog("Export Class as CSV", "class.csv");
  EXPECT_EQ(parseCsv(scratch_.read("class.csv")).at(3).at("student"), "Desk 4");
}

}  // namespace
}  // namespace clferry::test
