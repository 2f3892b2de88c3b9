#include "ui/charts/bar_layout.hpp"

#include <gmock/gmock.h>

#include "core/lessons/lesson_file.hpp"
#include "core/lessons/side_by_side.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

/// Four bars of about a millisecond, then four of about 40.
ChartData twoJobs() {
  Bars bars;
  for (std::size_t i = 0; i < 8; ++i) {
    bars.push_back({.subject = {i, {}, std::to_string(i)},
                    .estimate = Estimate{Millis((i < 4 ? 1.0 : 40.0) + static_cast<double>(i))},
                    .limit = {},
                    .text = {},
                    .job = i < 4 ? "Refresh" : "Upload",
                    .kind = i < 4 ? "Refresh" : "Upload"});
  }
  return {ChartKind::comparison, {}, {}, bars};
}

TEST(BarLayout, EachJobHasItsHeadingAndItsScale) {
  ChartData chart = twoJobs();
  const BarLayout layout(chart, 1);
  ASSERT_EQ(layout.headings.size(), 2U);
  EXPECT_EQ(layout.headings[1].job, "Upload");
  EXPECT_GE(layout.rows[3] - layout.headings[1].row, 1);
  EXPECT_GE(layout.headings[1].row - layout.rows[4], 1);
  EXPECT_DOUBLE_EQ(layout.axes[3].of(Millis(4)), 1);
  EXPECT_DOUBLE_EQ(layout.axes[7].of(Millis(47)), 1);
  chart.logarithmic = true;
  EXPECT_FALSE(BarLayout(chart, 1).ownScales);
}

TEST(BarLayout, OneJobWithOtherSettingsHasAHeadingButTheSameScale) {
  ChartData chart = twoJobs();
  for (Bar& bar : std::get<Bars>(chart.content)) bar.kind = "Upload";
  const BarLayout layout(chart, 1);
  EXPECT_EQ(layout.headings.size(), 2U);
  EXPECT_DOUBLE_EQ(layout.axes[0].of(Millis(4)), layout.axes[7].of(Millis(4)));
}

TEST(BarLayout, TwoRunsOfEachLessonHaveOneOrderAndOneScale) {
  const auto both = [](const QString& path) {
    const Worksheet sheet = openWorksheet(path);
    const auto charts = chartsOfBoth({}, sheet.runs.at(0), sheet.runs.at(1)).charts;
    return std::pair(BarLayout(charts[0], 1), BarLayout(charts[1], 1));
  };
  for (const QString& path : builtInLessons()) {
    const auto [gpu, cpu] = both(path);
    // The GPU has the cases for CUDA as well.
    auto same = gpu.bars.begin();
    for (std::size_t i = 0; i < cpu.bars.size(); ++i, ++same) {
      same = std::ranges::find(same, gpu.bars.end(), cpu.bars[i].name, &Bar::name);
      ASSERT_NE(same, gpu.bars.end()) << path.toStdString() << ": " << cpu.bars[i].name;
      const TimeAxis& axis = gpu.axes[static_cast<std::size_t>(same - gpu.bars.begin())];
      EXPECT_DOUBLE_EQ(axis.of(Millis(0.001)), cpu.axes[i].of(Millis(0.001)));
    }
  }
}

TEST(BarLayout, NoTwoRoutesOfAChartShareAColour) {
  std::set<QRgb> colours;
  for (std::size_t route = 0; route < 64; ++route) colours.insert(caseColour(route).rgb());
  EXPECT_EQ(colours.size(), 64U);
}

}  // namespace
}  // namespace clferry
