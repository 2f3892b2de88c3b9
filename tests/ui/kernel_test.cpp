// The Kernel page, and the ways to it and from it.

#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTreeView>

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
    find<QCheckBox>("triesRewrites").setChecked(false);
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
  std::string why() { return find<QTextBrowser>("why").toPlainText().toStdString(); }
  std::string picture() {
    return find<QWidget>("accessPicture").accessibleDescription().toStdString();
  }
  void turnToView(int index) { find<QTabBar>("tuningTabs").setCurrentIndex(index); }
  void awaitWhy(const std::string& part) {
    EXPECT_TRUE(waitFor([&] { return !running() && why().find(part) != std::string::npos; }))
        << why();
  }
  /// Makes the advice's sketch of a tile the kernel's body.
  void followTheTile() {
    // The CPU's advice comes first.
    static const QRegularExpression copying("(?s).*\"(copy:\\w+)\"");
    auto& advice = find<QTextBrowser>("why");
    Q_EMIT advice.anchorClicked(copying.match(advice.toHtml()).captured(1));
    const QString source = editor().toPlainText().replace("64, 1, 1", "16, 16, 1");
    editor().setPlainText(source.left(source.indexOf('{') + 1) + '\n' +
                          QGuiApplication::clipboard()->text() + "\n}\n");
  }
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

TEST_F(KernelWindow, TheWhyViewDrawsTheSlowLineAndAttemptsLeadBackToEarlierKernels) {
  pick("kernelFile", "Starter: transpose");
  find<QComboBox>("size").setCurrentText("256×128");
  const QString naive = editor().toPlainText();
  click("run");
  awaitWhy("Line 13 writes a column: 32 neighbours touch 32 pieces");
  EXPECT_TRUE(find<QWidget>("accessPicture").isVisible());
  EXPECT_THAT(picture(), HasSubstr("Line 13 writes 'out' on a CPU"));
  EXPECT_THAT(markedLines(), testing::Each(13));
  const bool leads = find<QTreeView>("configurations").model()->index(0, 1).data() == "As written";
  EXPECT_EQ(text("kernelVerdict").find("is the fastest") != std::string::npos, leads);
  useDialog("Export the Memory Picture", "memory.svg");
  EXPECT_TRUE(scratch_.read("memory.svg").contains("Line 13 writes"));
  useDialog("Export the Memory Picture", "memory.png");
  EXPECT_EQ(QImage(scratch_.path("memory.png")).width(), 1800);

  followTheTile();
  EXPECT_THAT(text("kernelVerdict"), HasSubstr("Out of date"));
  editor().setPlainText(editor().toPlainText().remove("barrier(CLK_LOCAL_MEM_FENCE);"));
  click("run");
  awaitVerdict("No configuration is right");
  EXPECT_THAT(text("kernelVerdict"), testing::Not(HasSubstr("test pattern")));
  EXPECT_EQ(text("transposeCaption"), "Result: red is wrong");
  ASSERT_TRUE(waitFor([&] { return !running() && checks().find("a race") != std::string::npos; }));

  turnToView(5);
  auto& attempts = find<QTreeView>("attempts");
  ASSERT_EQ(attempts.model()->rowCount(), 2);
  editor().appendPlainText("// never run");
  attempts.setCurrentIndex(attempts.model()->index(1, 0));
  click("goBack");
  EXPECT_EQ(editor().toPlainText(), naive);
  ASSERT_EQ(attempts.model()->rowCount(), 3);
  click("goBack");
  EXPECT_TRUE(editor().toPlainText().endsWith("// never run"));
  EXPECT_EQ(attempts.model()->rowCount(), 3);
}

TEST_F(KernelWindow, AnUnsavedDescriptionMayNameAnotherSource) {
  scratch_.write("mine.cl", kernelWith("  out[at] = in[at];"));
  scratch_.write("other.cl", kernelWith("  out[at] = inn[at];"));
  scratch_.write("mine.toml", "format = 1\nsource = 'mine.cl'\n");
  drop({"mine.toml"});
  find<QTabBar>("sourceTabs").setCurrentIndex(1);
  editor().setPlainText("format = 1\nsource = 'other.cl'\n");
  click("run");
  awaitVerdict("was not run");
  EXPECT_TRUE(find<QPlainTextEdit>("attemptSource").toPlainText().contains("inn[at]"));
}

TEST_F(KernelWindow, TabIndentsAndF5StartsARunAgain) {
  window_->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
  editor().setPlainText("a\nb");
  editor().setFocus();
  editor().selectAll();
  QTest::keyClick(&editor(), Qt::Key_Tab);
  EXPECT_EQ(editor().toPlainText(), "  a\n  b");
  QTest::keyClick(&editor(), Qt::Key_Backtab, Qt::ShiftModifier);
  EXPECT_EQ(editor().toPlainText(), "a\nb");
  QTest::keyClick(&editor(), Qt::Key_Tab, Qt::ControlModifier);
  EXPECT_FALSE(editor().hasFocus());

  click("run");
  ASSERT_TRUE(running());
  QTest::keyClick(window_->windowHandle(), Qt::Key_F5);
  ASSERT_TRUE(waitFor([&] { return find<QTreeView>("attempts").model()->rowCount() == 2; }));
  EXPECT_THAT(text("bannerText"), HasSubstr("'blur.cl' does not build"));
}

TEST_F(KernelWindow, ARewriteIsShownAsSourceAndOpensWithItsLaunch) {
  scratch_.write("mine.cl",
                 "kernel void mine(global const float* in, global float* out, int n) {\n"
                 "  out[get_global_id(0)] = in[get_global_id(0)] + n + get_local_id(0);\n}\n");
  scratch_.write("mine.toml",
                 "format = 1\nsource = 'mine.cl'\n[[launch]]\nkernel = 'mine'\nlocal = 64\n");
  drop({"mine.toml"});
  find<QCheckBox>("triesRewrites").setChecked(true);
  find<QLineEdit>("kernelTimeLimit").setText("300");
  turnToView(3);
  click("run");
  awaitWhy("No line stands out");
  useDialog("Export the Roofline", "roof.svg");
  EXPECT_TRUE(scratch_.read("roof.svg").contains("GB/s"));
  turnToView(4);
  EXPECT_TRUE(find<QPlainTextEdit>("rewriteSource").toPlainText().contains("int n = 3072;"));
  click("takeRewrite");
  auto* name = window_->findChild<QLineEdit*>("fileNameEdit");
  name->setText(scratch_.path("fast.toml"));
  QTest::keyClick(name, Qt::Key_Return);
  EXPECT_TRUE(waitFor([&] { return editor().toPlainText().contains("int n = 3072;"); }));
  EXPECT_TRUE(waitFor([&] { return text("kernelComparisons").starts_with("Attempt 1 took"); }))
      << text("kernelComparisons");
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
  EXPECT_EQ(find<QTreeView>("configurations").model()->rowCount(), 6);
  useDialog("Export Heat Map", "heat.png");
  EXPECT_EQ(QImage(scratch_.path("heat.png")).width(), 1280);
  useDialog("Export Results as CSV", "rows.csv");
  EXPECT_EQ(rowWith(parseCsv(scratch_.read("rows.csv")), "label", "16×1, A=1").at("defines"),
            "A=1");

  find<QLineEdit>("defines").setText("A=0");
  find<QLineEdit>("locals").setText("driver");
  click("wholeJob");
  // Frames that differ take seconds to set up, which a busy machine may not have before the limit.
  find<QComboBox>("adviceFrames").setCurrentText("The same each time");
  runToEnd();
  EXPECT_THAT(text("reasons"), HasSubstr("With your kernel"));
  EXPECT_TRUE(find<QPlainTextEdit>("code").toPlainText().contains("kernel void mine"));
}

TEST_F(KernelWindow, AClickInTheProgramPageBringsItsKernelHere) {
  turnTo("Program");
  find<QLineEdit>("program").setText(CLFERRY_TRACED);
  find<QLineEdit>("arguments").setText("build-in-loop 1");
  runToEnd();
  find<QTabBar>("traceTabs").setCurrentIndex(2);
  ASSERT_TRUE(waitFor([&] { return find<QWidget>("tune").isEnabled(); }));
  click("tune");
  ASSERT_TRUE(waitFor([&] { return editor().isVisible() && !running(); })) << text("bannerText");
  find<QLineEdit>("locals").setText("driver");
  runToEnd();
  EXPECT_THAT(text("kernelVerdict"), HasSubstr("is the fastest correct configuration"));
  EXPECT_THAT(checks(), HasSubstr("compared with the expected result"));
}

TEST_F(KernelWindow, ALessonChecksTheStudentsTransposeAndRanksItWithTheTunedOne) {
  window_->turnTo<LessonsPage>().openFiles({":/lessons/your-transpose.toml"});
  auto& steps = find<QTabBar>("steps");
  steps.setCurrentIndex(3);
  changeLesson("140x100", "4");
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
  EXPECT_THAT(text("score"), testing::Not(HasSubstr("Out of date")));
  steps.setCurrentIndex(3);
  editor().appendPlainText("// An edit");
  EXPECT_THAT(text("score"), HasSubstr("Out of date"));

  awaitWhy("writes a column");
  followTheTile();
  runToEnd();
  steps.setCurrentIndex(3);
  awaitWhy("reads a column of 'tile'");
  editor().setPlainText(editor().toPlainText().replace("[16][16]", "[16][17]"));
  runToEnd();
  steps.setCurrentIndex(3);
  awaitWhy("No line stands out");
}

}  // namespace
}  // namespace clferry::test
