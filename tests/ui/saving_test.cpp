// The window loses no file, and gives no patient away.

#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QSettings>

#include "core/images/image_writer.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/session/history.hpp"

namespace clferry::test {
namespace {

class SavingWindow : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
    pick("experiment", "Custom");
    tickBenchmark("Write buffer");
    type("size", "16");
    type("iterations", "1");
  }

  void TearDown() override {
    for (const KeptFiles& kept : {keptRuns, keptTraces}) kept.folder().removeRecursively();
  }

  /// With a yes to the dialog's question.
  void saveOver(const QString& action, const QString& name) {
    trigger(action);
    find<QFileDialog>().setOption(QFileDialog::DontConfirmOverwrite);
    auto* field = find<QFileDialog>().findChild<QLineEdit*>("fileNameEdit");
    field->setText(scratch_.path(name));
    QTest::keyClick(field, Qt::Key_Return);
    ASSERT_TRUE(waitFor([&] { return window_->findChild<QFileDialog*>() == nullptr; }));
    awaitTasks();
  }

  /// They take no room on the disk.
  static void addOldOnes(const KeptFiles& kept, int count, Bytes each) {
    kept.folder().mkpath(".");
    for (int i = 10; i < 10 + count; ++i) {
      QFile file(kept.folder().filePath(QString("2001-%1").arg(i) + kept.ending));
      ASSERT_TRUE(file.open(QIODevice::WriteOnly) && file.resize(static_cast<qint64>(each)));
    }
  }

  bool asks() {
    return std::ranges::any_of(window_->findChildren<QMessageBox*>(), &QWidget::isVisible);
  }
};

TEST_F(SavingWindow, ReplacesNoInputAndNoOtherKindButARunThatIsOpen) {
  writeImage(scratch_.path("scan.png"), noise({{16, 16}, PixelType::u8}));
  const QByteArray scan = scratch_.read("scan.png");
  scratch_.write("mine.cl", "kernel");
  drop({"scan.png"});
  runToEnd();
  saveOver("Export Chart as PNG", "scan.png");
  EXPECT_THAT(text("bannerText"), testing::HasSubstr("it is an input"));
  saveOver("Export Results Table", "mine.cl");
  EXPECT_THAT(text("bannerText"), testing::HasSubstr("a file of yours with a CSV table"));
  EXPECT_EQ(scratch_.read("scan.png"), scan);
  EXPECT_EQ(scratch_.read("mine.cl"), "kernel");

  saveInvented(scratch_.path("a.jsonl"), 2);
  useDialog("Compare with Runs", "a.jsonl");
  saveOver("Save Runs", "a.jsonl");
  EXPECT_EQ(scratch_.read("a.jsonl").count("run-started"), 2);
}

TEST_F(SavingWindow, EachMedicalFileIsPrivateUntilTheUserSaysOtherwise) {
  for (const char* name : {"Surname.nii", "Another.nii", "plain.npy"})
    writeImage(scratch_.path(name), noise({{16, 16}, PixelType::u8}));
  const auto keptRun = [&] {
    runToEnd();
    return scratch_.read(keptRuns.all().at(0).filePath());
  };
  drop({"Surname.nii"});
  const QByteArray hidden = keptRun();
  EXPECT_FALSE(hidden.contains("Surname"));
  EXPECT_EQ(hidden.count("\"preview\":null"), 2);

  click("private");
  const QByteArray shown = keptRun();
  EXPECT_TRUE(shown.contains("Surname"));
  EXPECT_EQ(shown.count("\"preview\":null"), 0);
  QSettings().sync();
  EXPECT_FALSE(scratch_.read(QSettings().fileName()).contains("Surname"));

  drop({"Another.nii"});
  EXPECT_TRUE(find<QCheckBox>("private").isChecked());
  drop({"plain.npy"});
  EXPECT_FALSE(find<QCheckBox>("private").isChecked());
}

TEST_F(SavingWindow, KeepsEveryRunUntilTheyTakeTooMuchRoomAndTheUserAgrees) {
  keptRuns.folder().removeRecursively();
  addOldOnes(keptRuns, 25, keptRuns.room / 32);
  runToEnd();
  EXPECT_FALSE(asks());
  EXPECT_EQ(keptRuns.all().size(), 26);

  addOldOnes(keptRuns, 32, keptRuns.room / 32);
  runToEnd();
  ASSERT_TRUE(asks());
  QTest::keyClick(&find<QMessageBox>(), Qt::Key_Return);
  window_->activateWindow();
  runToEnd();
  EXPECT_FALSE(asks());
  const QFileInfoList before = keptRuns.all();
  EXPECT_EQ(before.size(), 35);

  open();
  runToEnd();
  EXPECT_THAT(find<QMessageBox>().text().toStdString(), testing::HasSubstr("9 runs"));
  click("deleteOldest");
  EXPECT_EQ(keptRuns.all().mid(1), before.first(35 - 9));
}

TEST_F(SavingWindow, KeepsTracesInTheSameWayAndNeverOffersTheNewest) {
  keptTraces.folder().removeRecursively();
  addOldOnes(keptTraces, 1, 2 * keptTraces.room);
  EXPECT_TRUE(keptTraces.surplus().isEmpty());
  addOldOnes(keptTraces, 7, keptTraces.room / 6);
  turnTo("Program");
  find<QLineEdit>("program").setText("true");
  runToEnd();
  EXPECT_EQ(keptTraces.all().size(), 8);
  click("deleteOldest");
  EXPECT_EQ(keptTraces.all().size(), 5);
}

TEST_F(SavingWindow, KeepsAKernelsRunToo) {
  keptRuns.folder().removeRecursively();
  turnTo("Kernel");
  find<QLineEdit>("locals").setText("driver");
  runToEnd();
  ASSERT_EQ(keptRuns.all().size(), 1);
  EXPECT_TRUE(scratch_.read(keptRuns.all().front().filePath()).contains("kernel/blur"));
}

}  // namespace
}  // namespace clferry::test
