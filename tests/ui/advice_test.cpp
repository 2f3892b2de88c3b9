#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <QTextBlock>
#include <QToolButton>
#include <QTreeView>

#include <gmock/gmock.h>

#include "tests/support/window_driver.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/code_view.hpp"
#include "ui/window/banner.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;

class Advice : public Window {
 protected:
  void openAdvice() {
    open();
    turnTo("Advice");
  }

  std::string banner() { return text("bannerText"); }
  void waitForAnswer() {
    ASSERT_TRUE(waitFor([&] { return !running(); }));
  }

  void chooseFile(const QString& button, const QString& name) {
    click(button);
    auto* field = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
    field->setText(scratch_.path(name));
    QTest::keyClick(field, Qt::Key_Return);
    ASSERT_TRUE(waitFor([&] { return window_->findChild<QFileDialog*>() == nullptr; }));
    ASSERT_TRUE(waitFor([&] { return window_->cursor().shape() != Qt::BusyCursor; }));
  }
};

TEST_F(Advice, RanksTheRoutesOfAnOpenedFrameAndHandsOverEachProgram) {
  openAdvice();
  QImage image(37, 23, QImage::Format_Grayscale16);
  image.fill(Qt::gray);
  ASSERT_TRUE(image.save(scratch_.path("scan.png")));
  chooseFile("open", "scan.png");
  EXPECT_FALSE(find<QComboBox>("size").isEnabled());
  QTest::keyClick(&find<QComboBox>("direction"), Qt::Key_Down);
  QTest::keyClick(&find<QComboBox>("allocation"), Qt::Key_Down);
  QTest::keyClick(&find<QComboBox>("object"), Qt::Key_End);
  QTest::keyClicks(&find<QLineEdit>("pitch"), "128");
  click("run");
  EXPECT_THAT(text("status"), HasSubstr("Pass 1: 2 routes"));
  waitForAnswer();

  EXPECT_THAT(text("title"),
              HasSubstr("Download, 37×23 u16, pitch 128, different frames, linear access, given "
                        "memory, reused objects"));
  EXPECT_THAT(text("notes"), HasSubstr("download/buffer-pinned; the frame would have to live in"));
  auto& routes = find<QTreeView>("routes");
  ASSERT_EQ(routes.model()->rowCount(), 2);
  EXPECT_THAT(text("verdict"),
              HasSubstr("“" + routes.model()->index(0, 1).data().toString().toStdString()));
  EXPECT_LE(window_->minimumSizeHint().width(), 1280);
  EXPECT_LE(window_->minimumSizeHint().height(), 680);

  pick("codeForm", "C++ program");
  // The staged route's program gets its tuning from a real worker.
  for (int row = 0; row < 2; ++row) {
    const QString program = find<QPlainTextEdit>("code").toPlainText();
    EXPECT_EQ(program.contains("Stager"),
              routes.model()->index(row, 1).data().toString().contains("staged"));
    EXPECT_TRUE(program.contains("37, 23, 128);"));
    click("copy");
    EXPECT_EQ(QApplication::clipboard()->text(), program);
    chooseFile("save", QString("route%1").arg(row));
    ASSERT_TRUE(
        waitFor([&] { return text("status") == "Saved route" + std::to_string(row) + ".cpp"; }));
    // After a blank line, a comment says that clferry wrote it.
    const QByteArray saved = scratch_.read(QString("route%1.cpp").arg(row));
    EXPECT_EQ(saved.first(saved.lastIndexOf('\n', -2) + 1), program.toUtf8() + '\n');
    QTest::keyClick(&routes, Qt::Key_Down);
  }
}

TEST_F(Advice, OpensRawDataAndGivesBackTheTypedFrameAfterwards) {
  openAdvice();
  find<QComboBox>("size").setCurrentText("1920×1080");
  scratch_.write("scan.raw", QByteArray(qsizetype{64} * 48 * 4, 0));
  chooseFile("open", "scan.raw");
  find<QDialog>().accept();
  ASSERT_TRUE(waitFor([&] { return window_->cursor().shape() != Qt::BusyCursor; }));
  EXPECT_EQ(find<QComboBox>("size").currentText(), "64×48");
  QTest::keyClick(&find<QComboBox>("frame"), Qt::Key_Up);
  EXPECT_EQ(find<QComboBox>("size").currentText(), "1920×1080");
}

TEST_F(Advice, NamesABadFieldThenStartsAndStopsByKeyboard) {
  openAdvice();
  find<QComboBox>("rate").setCurrentText("<b>fast");
  QTest::keyClick(window_.get(), Qt::Key_F5);
  EXPECT_FALSE(running());
  EXPECT_THAT(banner(), HasSubstr("'<b>fast' is not a frame rate"));

  find<QComboBox>("rate").setCurrentText("29.97");
  QTest::keyClick(window_.get(), Qt::Key_F5);
  ASSERT_TRUE(running());
  EXPECT_FALSE(find<Banner>().isVisible());
  EXPECT_FALSE(find<QComboBox>("rate").isEnabled());
  QTest::keyClick(window_.get(), Qt::Key_Escape);
  waitForAnswer();
  EXPECT_THAT(text("verdict"), HasSubstr("Stopped"));
  EXPECT_TRUE(find<QComboBox>("rate").isEnabled());
}

TEST_F(Advice, MarksItsAnswerWhenAFieldChangesAndSavesCppUnderNoOtherLanguagesName) {
  openAdvice();
  find<QComboBox>("size").setCurrentText("16");
  QTest::keyClick(&find<QComboBox>("direction"), Qt::Key_Down);
  QTest::keyClick(&find<QComboBox>("allocation"), Qt::Key_Down);
  QTest::keyClick(&find<QComboBox>("object"), Qt::Key_End);
  click("run");
  waitForAnswer();
  EXPECT_THAT(text("verdict"), testing::Not(HasSubstr("Out of date")));

  chooseFile("save", "route.rs");
  EXPECT_THAT(banner(), HasSubstr("end the name with .hpp, .cpp or .py"));
  EXPECT_THAT(scratch_.names(), testing::IsEmpty());

  auto fields =
      find<QComboBox>("rate").parent()->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  fields << &find<QComboBox>("size") << &find<QComboBox>("pixel");
  int changed = 0;
  for (QWidget* field : fields) {
    find<QLabel>("verdict").clear();
    if (auto* box = qobject_cast<QComboBox*>(field); box != nullptr && box->count() > 1) {
      box->setCurrentIndex(box->currentIndex() == 0 ? 1 : 0);
    } else if (qobject_cast<QLineEdit*>(field) != nullptr) {
      QTest::keyClicks(field, "64");
    } else {
      continue;
    }
    ++changed;
    EXPECT_THAT(text("verdict"), HasSubstr("Out of date")) << field->objectName().toStdString();
  }
  EXPECT_GE(changed, 9);
}

TEST_F(Advice, SaysHowToMendItWhenThereIsNoDriver) {
  const OnlyDriver none;
  openAdvice();
  EXPECT_FALSE(find<QPushButton>("run").isEnabled());
  EXPECT_THAT(banner(), HasSubstr("unset OCL_ICD_VENDORS"));
}

TEST(CodeView, ColoursKeywordsAndCommentsToSuitThePalette) {
  CodeView view;
  view.setPalette(lightPalette());
  view.setPlainText("uint4 format = f(\"//\");  // for you");
  const auto spans = [&] { return view.document()->firstBlock().layout()->formats(); };
  ASSERT_TRUE(QTest::qWaitFor([&] { return spans().size() == 3; }, 60'000));
  EXPECT_EQ(std::pair(spans()[0].start, spans()[0].length), std::pair(0, 5));
  EXPECT_EQ(std::pair(spans()[2].start, spans()[2].length), std::pair(25, 10));
  EXPECT_LT(spans()[0].format.foreground().color().lightness(), 128);
  view.setPalette(darkPalette());
  EXPECT_GT(spans()[0].format.foreground().color().lightness(), 128);
}

}  // namespace
}  // namespace clferry::test
