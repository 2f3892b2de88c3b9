#include <QHeaderView>
#include <QSignalSpy>
#include <QTest>

#include <gmock/gmock.h>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry::test {
namespace {

using report::Content;

report::Table routes(std::initializer_list<std::size_t> order) {
  report::Table table{{{"Route", {}, Content::name},
                       {"Median time", {}, Content::time},
                       {"Of the whole budget", {}, Content::share},
                       {"Notes", {}, Content::note}}};
  for (const std::size_t subject : order) {
    table.add({{{"A route with a rather long name"},
                {.text = "1,234,567 ms", .bar = 1, .colour = 0},
                {.text = "*123456%", .bar = 1234, .colour = 0},
                {std::string(300, 'x')}},
               subject});
  }
  return table;
}

/// How far the first row's bar reaches in that column, or the column's start if it has none.
int endOfBar(TableView& view, int column) {
  const QImage picture =
      view.viewport()->grab(view.visualRect(view.model()->index(0, column))).toImage();
  int end = picture.width();
  while (end > 0 && picture.pixelColor(end - 1, picture.height() / 2) != caseColour(0)) --end;
  return end;
}

TEST(TableView, AtAnyWidthNoHeaderIsCutAndNoBarCoversADigit) {
  TableView view("routes", "Routes");
  view.showTable(routes({0, 1}));
  view.show();
  for (const int width : {1400, 900, 700, 560, 300}) {
    view.resize(width, 200);
    QTest::qWait(1);
    for (int column = 0; column < 4; ++column)
      EXPECT_GE(view.columnWidth(column), view.header()->sectionSizeHint(column)) << width;
    for (const int column : {1, 2}) {
      const int figure = view.sizeHintForIndex(view.model()->index(0, column)).width();
      EXPECT_LE(endOfBar(view, column), view.columnWidth(column) - figure + 6) << width;
      EXPECT_TRUE(width < 900 || endOfBar(view, column) > 30) << width;
    }
  }
}

TEST(TableView, TheChosenSubjectFollowsItsRowAndOnlyTheUsersChoiceIsSignalled) {
  TableView view("routes", "Routes");
  const QSignalSpy chosen(&view, &TableView::subjectChosen);
  view.showTable(routes({5, 6, 7}));
  view.choose(6);
  view.showTable(routes({6, 7, 5}));
  EXPECT_EQ(view.currentIndex().row(), 0);
  view.showTable(routes({8, 7, 6, 5}));
  EXPECT_EQ(view.currentIndex().row(), 2);
  EXPECT_EQ(chosen.count(), 0);
  QTest::keyClick(&view, Qt::Key_Down);
  EXPECT_EQ(view.chosen(), 5);
  EXPECT_EQ(chosen.count(), 1);
}

}  // namespace
}  // namespace clferry::test
