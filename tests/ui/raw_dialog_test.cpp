#include "ui/session/raw_dialog.hpp"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QTest>

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

TEST(RawDialog, OpensOnlyWithALayoutThatFitsAndSaysWhatWould) {
  const test::Scratch scratch;
  RawDialog dialog(scratch.write("<b>scan.raw", QByteArray(qsizetype{64} * 48 * 4, 0)));
  dialog.show();
  EXPECT_EQ(dialog.rawLayout(), (RawLayout{{{64, 48}, PixelType::f32}}));
  EXPECT_EQ(dialog.findChild<QLabel*>("rawFile")->textFormat(), Qt::PlainText);

  auto* size = dialog.findChild<QLineEdit*>();
  size->selectAll();
  QTest::keyClicks(size, "96 x 64");
  QTest::keyClick(size, Qt::Key_Return);
  EXPECT_TRUE(dialog.isVisible());
  EXPECT_EQ(dialog.rawLayout(), std::nullopt);
  EXPECT_THAT(dialog.findChild<QLabel*>("rawVerdict")->text().toStdString(),
              testing::HasSubstr("would fit 96×64 u16"));

  dialog.findChild<QComboBox*>()->setCurrentIndex(static_cast<int>(PixelType::u16));
  dialog.findChild<QCheckBox*>()->click();
  QTest::keyClick(size, Qt::Key_Return);
  EXPECT_EQ(dialog.result(), QDialog::Accepted);
  const RawLayout chosen{{{96, 64}, PixelType::u16}, std::endian::big};
  EXPECT_EQ(dialog.rawLayout(), chosen);

  EXPECT_EQ(RawDialog(scratch.path("<b>scan.raw"), chosen).rawLayout(), chosen);
  EXPECT_EQ(RawDialog(scratch.write("odd.raw", "1234567"), chosen).rawLayout(), std::nullopt);
}

}  // namespace
}  // namespace clferry
