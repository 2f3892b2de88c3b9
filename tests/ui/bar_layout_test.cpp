#include "ui/charts/bar_layout.hpp"

#include <gmock/gmock.h>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

/// Four bars of about a millisecond, then four of about 40.
Bars twoJobs(std::size_t chosen) {
  Bars bars;
  for (std::size_t i = 0; i < 8; ++i) {
    bars.push_back({.subject = {i, {}, std::to_string(i)},
                    .estimate = Estimate{Millis((i < 4 ? 1.0 : 40.0) + static_cast<double>(i))},
                    .limit = {},
                    .text = {},
                    .job = i < 4 ? "Refresh" : "Upload",
                    .chosen = i == chosen,
                    .kind = i < 4 ? "Refresh" : "Upload"});
  }
  return bars;
}

std::string labelsIn(const BarLayout& layout) {
  std::string labels;
  for (const Bar& bar : layout.bars) labels += bar.subject.label;
  return labels;
}

TEST(BarLayout, EachJobHasItsHeadingAndItsScale) {
  const BarLayout layout(twoJobs(0), 20, false);
  ASSERT_EQ(layout.headings.size(), 2U);
  EXPECT_EQ(layout.headings[1].job, "Upload");
  EXPECT_GE(layout.rows[3] - layout.headings[1].row, 1);
  EXPECT_GE(layout.headings[1].row - layout.rows[4], 1);
  EXPECT_DOUBLE_EQ(layout.axes[3].of(Millis(4)), 1);
  EXPECT_DOUBLE_EQ(layout.axes[7].of(Millis(47)), 1);
  EXPECT_FALSE(BarLayout(twoJobs(0), 20, true).ownScales);
}

TEST(BarLayout, OneJobWithOtherSettingsHasAHeadingButTheSameScale) {
  Bars bars = twoJobs(0);
  for (Bar& bar : bars) bar.kind = "Upload";
  const BarLayout layout(bars, 20, false);
  EXPECT_EQ(layout.headings.size(), 2U);
  EXPECT_DOUBLE_EQ(layout.axes[0].of(Millis(4)), layout.axes[7].of(Millis(4)));
}

TEST(BarLayout, WithLittleRoomItKeepsTheChosenBarAndThenItsJob) {
  EXPECT_EQ(labelsIn(BarLayout(twoJobs(6), 7, false)), "4567");
  EXPECT_EQ(labelsIn(BarLayout(twoJobs(1), 8, false)), "0123");
  EXPECT_EQ(labelsIn(BarLayout(twoJobs(6), 0, false)), "6");
}

TEST(BarLayout, NoTwoRoutesOfAChartShareAColour) {
  std::set<QRgb> colours;
  for (std::size_t route = 0; route < 64; ++route) colours.insert(caseColour(route).rgb());
  EXPECT_EQ(colours.size(), 64U);
}

}  // namespace
}  // namespace clferry
