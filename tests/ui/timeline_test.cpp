// The colours of a trace's timeline, zoomed out.

#include <QImage>
#include <QPainter>

#include <gmock/gmock.h>

#include "ui/program/timeline/timeline_picture.hpp"
#include "ui/widgets/appearance.hpp"

namespace clferry::test {
namespace {

using namespace std::chrono_literals;

/// The colours half-way up the thread's lane, of 10,000 frames that each end with a blocking read.
std::map<QRgb, int> coloursOfFrames(Nanos host, Nanos kernel, Nanos read) {
  trace::Trace made;
  made.threads.resize(2);
  made.queues.resize(2);
  for (int frame = 0; frame < 10'000; ++frame) {
    const Nanos start = made.wall + host;
    made.wall = start + kernel + read;
    made.calls.push_back({.start = start,
                          .end = start + 1us,
                          .stamps = {{start, start + kernel}},
                          .action = trace::Action::launch,
                          .thread = 1,
                          .queue = 1});
    made.calls.push_back({.start = start + 1us,
                          .end = made.wall,
                          .stamps = {{start + kernel, made.wall}},
                          .action = trace::Action::download,
                          .blocking = true,
                          .thread = 1,
                          .queue = 1});
  }
  const std::vector<Lane> lanes = lanesOf(trace::Activity(made));
  QImage image(500, 200, QImage::Format_RGB32);
  QPainter painter(&image);
  const TimelinePicture picture(made, lanes, {{0ns, made.wall}, image.width()},
                                painter.fontMetrics());
  picture.paint(painter, image.height(), lightPalette());
  std::map<QRgb, int> colours;
  const QRect lane = picture.stripOf(0).place;
  for (int x = lane.left(); x <= lane.right(); ++x) ++colours[image.pixel(x, lane.center().y())];
  return colours;
}

TEST(ProgramTimeline, EachPixelHasTheColourOfWhatTakesMostOfItsTime) {
  using testing::AllOf, testing::ElementsAre, testing::Key;
  const QRgb kernels = partColour(trace::Part::kernels).rgb();
  const QRgb moving = partColour(trace::Part::moving).rgb();
  EXPECT_THAT(coloursOfFrames(100us, 900us, 20us), ElementsAre(Key(kernels)));
  EXPECT_THAT(coloursOfFrames(100us, 20us, 900us), ElementsAre(Key(moving)));
  EXPECT_THAT(coloursOfFrames(900us, 100us, 20us),
              ElementsAre(Key(AllOf(testing::Ne(kernels), testing::Ne(moving)))));
}

}  // namespace
}  // namespace clferry::test
