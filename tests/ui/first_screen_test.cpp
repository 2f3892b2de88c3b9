// The answer, the chart and the two images.

#include <QCheckBox>
#include <QComboBox>
#include <QTreeView>

#include "tests/support/window_driver.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/widgets/images/render.hpp"

namespace clferry::test {
namespace {

class FirstScreen : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
    type("size", "64");
    type("iterations", "6");
  }

  std::vector<std::string> bars() {
    std::vector<std::string> names;
    for (const Bar& bar : std::get<Bars>(find<ChartView>().chartData().content))
      names.push_back(bar.name);
    return names;
  }
};

TEST_F(FirstScreen, TickedFlagsAreTheChartAndTheHeadline) {
  click("USE_HOST_PTR");
  click("COPY_HOST_PTR");
  runToEnd();
  EXPECT_THAT(bars(), testing::UnorderedElementsAre("Buffer: write", "Buffer: USE_HOST_PTR",
                                                    "Buffer: COPY_HOST_PTR", "Image: write",
                                                    "Image: USE_HOST_PTR", "Image: COPY_HOST_PTR"));
  EXPECT_THAT(
      text("finding"),
      testing::MatchesRegex("Against a plain write, USE_HOST_PTR is .*; COPY_HOST_PTR is .*"));
  click("USE_HOST_PTR");
  click("COPY_HOST_PTR");
  EXPECT_EQ(find<QComboBox>("experiment").currentText(), "Six methods");
}

TEST_F(FirstScreen, AnEditMarksTheAnswerUntilItIsUndoneOrRunAgain) {
  type("iterations", "1");
  const auto outOfDate = [&] { return text("finding").starts_with("Out of date"); };
  runToEnd();
  EXPECT_FALSE(outOfDate());
  click("image");
  EXPECT_TRUE(outOfDate());
  click("image");
  EXPECT_FALSE(outOfDate());
  type("size", "32");
  EXPECT_TRUE(outOfDate());
  runToEnd();
  EXPECT_FALSE(outOfDate());
}

TEST_F(FirstScreen, AClickOnABarChoosesItsRoute) {
  runToEnd();
  auto& chart = find<ChartView>();
  const QRectF plot = chart.chart()->plotArea();
  QTest::mouseClick(chart.viewport(), Qt::LeftButton, {},
                    QPointF(plot.center().x(), plot.bottom() - 20).toPoint());
  EXPECT_THAT(text("finding"), testing::StartsWith("“Tuned transpose” takes"));
  EXPECT_EQ(find<QTreeView>("results").currentIndex().siblingAtColumn(1).data(), "Tuned transpose");
}

TEST(Projection, AFrameAndItsTransposeHaveOneScale) {
  for (const QSize view : {QSize(300, 200), QSize(200, 300)}) {
    EXPECT_DOUBLE_EQ(Projection({1024, 768}, view, {}).scale(), 200 / 1024.0);
    EXPECT_DOUBLE_EQ(Projection({768, 1024}, view, {}).scale(), 200 / 1024.0);
  }
}

}  // namespace
}  // namespace clferry::test
