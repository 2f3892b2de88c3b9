#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QProgressDialog>
#include <QPushButton>
#include <QSlider>

#include <sys/stat.h>

#include "core/base/frames/axes.hpp"
#include "core/base/frames/phantom.hpp"
#include "core/images/image_writer.hpp"
#include "tests/support/invented_run.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/widgets/images/image_view.hpp"

namespace clferry {
namespace {

using testing::HasSubstr;

class VolumeWindow : public test::Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
  }

  const Frame volume_ = test::noise({{12, 9, 7}, PixelType::i16}, 3);
};

TEST_F(VolumeWindow, ShowsThePlaneAndSliceThatAreChosenForFrameAndResult) {
  writeImage(scratch_.path("ct.nii"), volume_, {}, {.slope = 2, .intercept = -1024});
  EXPECT_FALSE(find<QSlider>("frameSlice").isVisible());
  drop({"ct.nii"});
  auto& left = find<ImageView>("frameView");
  EXPECT_EQ(text("frameCaption"), "Frame, z = 3");
  EXPECT_EQ(left.frame(), volume_.slices(3, 1));

  pick("framePlane", "yz");
  QTest::keyClick(&find<QSlider>("frameSlice"), Qt::Key_Right);
  EXPECT_EQ(left.frame(), planeOf(volume_, Axes::yz, 7));
  Q_EMIT left.pointedAt(QPoint(2, 5));
  const double stored = volume_.slices(5, 1).value(7, 2);
  EXPECT_EQ(
      text("readout"),
      QString("(7, 2, 5) = %1, stored as %2").arg(2 * stored - 1024).arg(stored).toStdString());

  type("iterations", "1");
  runToEnd();
  EXPECT_EQ(text("frameCaption"), "Frame, x = 7");
  pick("resultPlane", "xz");
  EXPECT_EQ(find<ImageView>("transposeView").frame(), planeOf(transposed(volume_), Axes::xz, 6));
}

TEST_F(VolumeWindow, OffersTheSlicesOfAStackAndAnotherPixelType) {
  writeImage(scratch_.path("stack.tif"), volume_);
  EXPECT_FALSE(find<QComboBox>("slices").isVisible());
  drop({"stack.tif"});
  EXPECT_THAT(text("bannerText"), HasSubstr("setting Slices to all reads the volume"));
  const auto sizeBecomes = [&](const QString& size) {
    return waitFor([&] { return find<QComboBox>("size").currentText() == size; });
  };
  EXPECT_TRUE(sizeBecomes("12×9"));
  type("slices", "2..4");
  QTest::keyClick(find<QComboBox>("slices").lineEdit(), Qt::Key_Return);
  ASSERT_TRUE(sizeBecomes("12×9×3"));

  auto& pixel = find<QComboBox>("pixel");
  const auto choose = [&](PixelType type) {
    pixel.setCurrentIndex(static_cast<int>(type));
    Q_EMIT pixel.activated(pixel.currentIndex());
    return waitFor([&] { return find<QPushButton>("run").isEnabled(); });
  };
  ASSERT_TRUE(choose(PixelType::u8));
  EXPECT_THAT(text("bannerText"), HasSubstr("u8 cannot hold"));
  EXPECT_TRUE(pixel.currentText().startsWith("i16"));
  ASSERT_TRUE(choose(PixelType::f32));
  EXPECT_EQ(find<ImageView>("frameView").frame().shape().pixel, PixelType::f32);
  EXPECT_EQ(find<ImageView>("frameView").frame().value(4, 5), volume_.slices(3, 1).value(4, 5));
}

TEST_F(VolumeWindow, KeepsAPrivateFileOutOfTheSavedRun) {
  writeImage(scratch_.path("Surname.npy"), volume_);
  drop({"Surname.npy"});
  click("private");
  type("iterations", "1");
  runToEnd();
  EXPECT_EQ(find<ImageView>("frameView").frame(), volume_.slices(3, 1));
  useDialog("Save Run", "run.jsonl");
  const QByteArray saved = scratch_.read("run.jsonl");
  EXPECT_FALSE(saved.contains("Surname"));
  EXPECT_EQ(saved.count("\"preview\":null"), 2);
}

// A header whose data is a pipe that nobody writes to never loads.
TEST_F(VolumeWindow, StaysAliveWhileAFileIsReadAndCancelEndsThat) {
  ASSERT_EQ(mkfifo(scratch_.path("slow.raw").toUtf8().constData(), 0600), 0);
  const QString header = scratch_.write(
      "slow.mhd",
      "NDims = 2\nDimSize = 4 4\nElementType = MET_UCHAR\nElementDataFile = slow.raw\n");
  trigger("Open Image");
  auto* field = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
  field->setText(header);
  QTest::keyClick(field, Qt::Key_Return);
  ASSERT_TRUE(waitFor([&] { return find<QProgressDialog>().isVisible(); }));
  EXPECT_FALSE(find<QPushButton>("run").isEnabled());
  QTest::mouseClick(find<QProgressDialog>().findChild<QPushButton*>(), Qt::LeftButton);
  ASSERT_TRUE(waitFor([&] { return window_->cursor().shape() != Qt::BusyCursor; }));
  EXPECT_TRUE(find<QPushButton>("run").isEnabled());
  EXPECT_EQ(find<QComboBox>("frame").currentText(), "Phantom");
  EXPECT_EQ(text("bannerText"), "");
}

}  // namespace
}  // namespace clferry
