// The Kernel page, and the ways to it and from it.

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeWidget>

#include "tests/support/window_driver.hpp"
#include "ui/lessons/lessons_page.hpp"
#include "ui/widgets/images/image_view.hpp"

namespace clferry::test {
namespace {

using testing::HasSubstr;

class KernelWindow : public Window {
 protected:
  void SetUp() override {
    Window::SetUp();
    open();
    turnTo("Kernel");
    find<QComboBox>("size").setCurrentText("64×48");
  }

  static QByteArray kernelWith(const QByteArray& line) {
    return "kernel void mine(global const float* in, global float* out, int width) {\n"
           "  const int at = get_global_id(1) * width + get_global_id(0);\n" +
           line + "\n}\n";
  }

  void awaitVerdict(const std::string& part) {
    EXPECT_TRUE(waitFor([&] {
      return !running() && text("kernelVerdict").find(part) != std::string::npos;
    })) << text("kernelVerdict");
  }

  QPlainTextEdit& editor() { return find<QPlainTextEdit>("source"); }
  std::string checks() { return find<QTextBrowser>("checks").toPlainText().toStdString(); }
  /// From 1.
  std::vector<int> markedLines() {
    std::vector<int> lines;
    for (const auto& each : editor().extraSelections())
      lines.push_back(each.cursor.blockNumber() + 1);
    return lines;
  }
};

TEST_F(KernelWindow, AnErrorStandsAtItsLineAndEachSaveRunsTheKernelAgain) {
  scratch_.write("mine.cl", kernelWith("  out[at] = inn[at];"));
  turnTo("Benchmarks");
  drop({"mine.cl"});
  ASSERT_TRUE(editor().isVisible());
  find<QLineEdit>("locals").setText("driver");
  click("run");
  awaitVerdict("was not run");
  EXPECT_THAT(markedLines(), testing::ElementsAre(3));
  EXPECT_THAT(checks(), HasSubstr("mine.cl:3:13: use of undeclared identifier 'inn'"));

  editor().setPlainText(kernelWith("  if (at > 0) out[at] = in[at];"));
  click("saveSource");
  awaitVerdict("never wrote 1 of its");
  EXPECT_EQ(scratch_.read("mine.cl"), editor().toPlainText().toUtf8());
  EXPECT_THAT(markedLines(), testing::IsEmpty());

  scratch_.write("mine.cl", kernelWith("  out[at] = in[at + 1] > 1e30f ? 0 : 3;"));
  awaitVerdict("is the fastest correct configuration");
  EXPECT_EQ(find<ImageView>("frameView").frame().size(), Size({64, 48}));
  EXPECT_EQ(find<ImageView>("transposeView").frame().value(5, 5), 3);
  click("oclgrind");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
  EXPECT_THAT(checks(), HasSubstr("a read out of bounds"));
  EXPECT_THAT(markedLines(), testing::ElementsAre(3));
  EXPECT_LE(window_->minimumSizeHint().width(), 1280);
}

TEST_F(KernelWindow, AnEditedStarterOutlastsTheWindowAndIsSavedAsACopy) {
  editor().appendPlainText("// mine");
  open();
  turnTo("Kernel");
  EXPECT_TRUE(editor().toPlainText().endsWith("// mine"));
  click("runsOnSave");
  useDialog("Save the Kernel", "copy.cl");
  EXPECT_TRUE(scratch_.read("copy.cl").endsWith("// mine"));
  useDialog("Write a Description", "copy.toml");
  ASSERT_TRUE(waitFor([&] { return find<QTabBar>("sourceTabs").count() == 2; }));
  EXPECT_TRUE(scratch_.read("copy.toml").contains("source = \"copy.cl\""));
  find<QComboBox>("kernelFile").setCurrentIndex(0);
  EXPECT_FALSE(editor().toPlainText().contains("// mine"));
}

TEST_F(KernelWindow, ATuningIsExportedAndLeadsToAdviceForTheWholeJob) {
  scratch_.write("mine.cl", kernelWith("  out[at] = in[at] + A - A;"));
  drop({"mine.cl"});
  find<QLineEdit>("defines").setText("A = 0, 1");
  find<QLineEdit>("locals").setText("8x1, 16x1");
  runToEnd();
  EXPECT_EQ(find<QTreeWidget>("configurations").topLevelItemCount(), 6);
  useDialog("Export Heat Map", "heat.png");
  EXPECT_EQ(QImage(scratch_.path("heat.png")).width(), 1280);
  useDialog("Export Results as CSV", "rows.csv");
  EXPECT_EQ(rowWith(parseCsv(scratch_.read("rows.csv")), "label", "16×1, A=1").at("defines"),
            "A=1");

  find<QLineEdit>("defines").setText("A=0");
  find<QLineEdit>("locals").setText("driver");
  click("wholeJob");
  runToEnd();
  EXPECT_THAT(text("verdict"), HasSubstr("With your kernel"));
  EXPECT_TRUE(find<QPlainTextEdit>("code").toPlainText().contains("kernel void mine"));
}

TEST_F(KernelWindow, AClickInTheProgramPageBringsItsKernelHere) {
  turnTo("Program");
  find<QLineEdit>("program").setText(CLFERRY_TRACED);
  find<QLineEdit>("arguments").setText("build-in-loop 1");
  runToEnd();
  find<QTabBar>("traceTabs").setCurrentIndex(1);
  ASSERT_TRUE(waitFor([&] { return find<QWidget>("tune").isEnabled(); }));
  click("tune");
  ASSERT_TRUE(waitFor([&] { return editor().isVisible() && !running(); })) << text("bannerText");
  find<QLineEdit>("locals").setText("driver");
  runToEnd();
  EXPECT_THAT(text("kernelVerdict"), HasSubstr("is the fastest correct configuration"));
  EXPECT_THAT(checks(), HasSubstr("against the expected result"));
}

TEST_F(KernelWindow, ALessonChecksTheStudentsTransposeAndRanksItWithTheTunedOne) {
  window_->turnTo<LessonsPage>().openFiles({":/lessons/your-transpose.toml"});
  auto& steps = find<QTabBar>("steps");
  steps.setCurrentIndex(3);
  find<QLineEdit>("changes").setText("--size 70x50 --iterations 4");
  const QString right = editor().toPlainText();
  editor().setPlainText(QString(right).replace("x * height", "x * hight"));
  runToEnd();
  EXPECT_THAT(markedLines(), testing::ElementsAre(13));
  editor().setPlainText(QString(right).replace("y * width + x", "x * height + y"));
  runToEnd();
  EXPECT_THAT(text("kernelRemark"), HasSubstr("differs from the frame's transpose"));
  EXPECT_EQ(steps.currentIndex(), 3);
  click("startAgain");
  runToEnd();
  EXPECT_EQ(steps.currentIndex(), 4);
  EXPECT_EQ(text("kernelRemark"), "Edit the kernel, and press Run.");
}

}  // namespace
}  // namespace clferry::test
