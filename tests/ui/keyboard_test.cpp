// The windows without a mouse.

#include <QAccessible>
#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QMenuBar>
#include <QPointer>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QTabWidget>
#include <QToolTip>

#include <QtCharts/QCategoryAxis>
#include <QtCharts/QChartView>

#include "core/images/image_writer.hpp"
#include "tests/support/window_driver.hpp"
#include "ui/advice/advice_page.hpp"
#include "ui/benchmarks/benchmarks_page.hpp"
#include "ui/lessons/lessons_page.hpp"

namespace clferry::test {
namespace {

using Keyboard = Window;

void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
  QTest::keyClick(QApplication::activeWindow()->windowHandle(), key, modifiers);
  QCoreApplication::processEvents();
}

void expectUniqueKeys(const QStringList& texts) {
  QSet<QKeySequence> taken;
  for (const QString& text : texts) {
    const QKeySequence key = QKeySequence::mnemonic(text);
    EXPECT_FALSE(!key.isEmpty() && taken.contains(key)) << text.toStdString();
    taken.insert(key);
  }
}

QStringList textsOf(const QList<QAction*>& actions) {
  QStringList texts;
  for (const QAction* action : actions) texts.append(action->text());
  return texts;
}

/// Of what is on show, together with `others`.
void expectUniqueKeysIn(const QWidget& window, QStringList others = {}) {
  for (const auto* label : window.findChildren<QLabel*>()) {
    if (label->isVisible() && label->buddy() != nullptr) others.append(label->text());
  }
  for (const auto* button : window.findChildren<QAbstractButton*>()) {
    if (button->isVisible()) others.append(button->text());
  }
  expectUniqueKeys(others);
}

/// Goes round with Tab. Each stop must have a name and the ring. Gives their object names.
QStringList tabRound(const QWidget& window) {
  QList<QWidget*> stops;
  QStringList names;
  const auto& ring = *window.findChild<QWidget*>("focusRing");
  for (press(Qt::Key_Tab); !stops.contains(window.focusWidget()); press(Qt::Key_Tab)) {
    QWidget* stop = window.focusWidget();
    stops.append(stop);
    names.append(stop->objectName());
    SCOPED_TRACE(stop->metaObject()->className() + (" after " + names.join(' ').toStdString()));
    const QAccessibleInterface* heard = QAccessible::queryAccessibleInterface(stop);
    EXPECT_FALSE(heard->text(QAccessible::Name).isEmpty() && heard->relations().isEmpty());
    const QPoint corner = stop->mapTo(&window, QPoint(2, 2));
    EXPECT_TRUE(QTest::qWaitFor(
        [&] { return ring.isVisible() && ring.geometry().contains(corner); }, 60'000));
  }
  names.removeAll(QString());
  return names;
}

TEST_F(Keyboard, TabGoesThroughTheMainWindowInReadingOrderAndNoKeyHasTwoMeanings) {
  qputenv("POCL_DEVICES", "pthread basic");
  const auto restore = qScopeGuard([] { qunsetenv("POCL_DEVICES"); });
  saveInvented(scratch_.path("a.jsonl"), 2);
  saveInvented(scratch_.path("b.jsonl"), 3);
  open();
  drop({"a.jsonl", "b.jsonl"});
  EXPECT_EQ(
      tabRound(*window_).join(' ').toStdString(),
      "shownRun baseline renameRun closeRun chartTabs chart frameView "
      "transposeView imageMenu sideBar platform device device1 frame open size pixel experiment "
      "buffer image "
      "USE_HOST_PTR COPY_HOST_PTR ALLOC_HOST_PTR iterations advanced run");

  click("advanced");
  find<QCheckBox>("difference").show();
  EXPECT_TRUE(tabRound(*window_).contains("reset"));
  find<QPushButton>("run").setFocus();
  find<QScrollArea>().ensureVisible(0, 0);
  press(Qt::Key_U, Qt::AltModifier);
  EXPECT_FALSE(find<QSpinBox>().visibleRegion().isEmpty())
      << "a marked letter scrolls to its field";
  press(Qt::Key_F6);
  EXPECT_EQ(window_->focusWidget()->objectName(), "results");
  expectUniqueKeysIn(*window_, textsOf(window_->menuBar()->actions()));
  for (const auto* menu : window_->findChildren<QMenu*>())
    expectUniqueKeys(textsOf(menu->actions()));
  auto& pages = find<QListWidget>("sideBar");
  for (int page = 0; page < pages.count(); ++page) {
    pages.setCurrentRow(page);
    QSet<QKeySequence> shortcuts;
    for (const QAction* menu : window_->menuBar()->actions()) {
      for (const QAction* action : menu->menu()->actions()) {
        EXPECT_FALSE(shortcuts.contains(action->shortcut())) << action->text().toStdString();
        if (!action->shortcut().isEmpty()) shortcuts.insert(action->shortcut());
      }
    }
  }
}

TEST_F(Keyboard, AdviceStartsFromTheMainWindowsImageAndEveryFieldIsReached) {
  writeImage(scratch_.path("scan.png"), noise({{41, 23}, PixelType::u16}));
  open();
  drop({"scan.png"});
  press(Qt::Key_D, Qt::ControlModifier);
  ASSERT_TRUE(waitFor(
      [&] { return find<AdvicePage>().isVisible() && find<QPushButton>("run").hasFocus(); }));
  EXPECT_EQ(find<QComboBox>("size").currentText(), "41×23");
  EXPECT_EQ(
      tabRound(*window_).join(' ').toStdString(),
      "sideBar platform device frame open pixel private adviceKernel rate direction access object "
      "allocation adviceFrames pitch "
      "offset run");
  expectUniqueKeysIn(*window_, textsOf(window_->menuBar()->actions()) << "&Copy" << "&Save");
  press(Qt::Key_W, Qt::ControlModifier);
  EXPECT_TRUE(waitFor([&] { return !window_->isVisible(); }));
}

TEST_F(Keyboard, EachPageOfALessonCanBeReachedAndGoneRound) {
  open();
  press(Qt::Key_L, Qt::ControlModifier);
  press(Qt::Key_Return);
  find<QPushButton>("recordings").click();
  auto& pages = find<QTabBar>("steps");
  pages.setCurrentIndex(0);
  const int steps = pages.count() - 1;  // The last is for a class.
  for (int page = 0; page < steps; ++page) {
    ASSERT_EQ(pages.currentIndex(), page);
    tabRound(*window_);
    expectUniqueKeysIn(*window_, textsOf(window_->menuBar()->actions()));
    press(Qt::Key_Right, Qt::AltModifier);
    waitFor([&] { return pages.currentIndex() == std::min(page + 1, steps - 1); });
  }
}

TEST_F(Keyboard, TheNumberKeysCountOnlyTheTabsThatCanBeSeen) {
  saveInvented(scratch_.path("run.jsonl"), 100);
  open();
  drop({"run.jsonl"});
  const auto& tabs = find<QTabBar>("chartTabs");
  press(Qt::Key_5, Qt::ControlModifier);
  EXPECT_EQ(tabs.tabText(tabs.currentIndex()), "Details");
  press(Qt::Key_7, Qt::ControlModifier);
  EXPECT_EQ(tabs.tabText(tabs.currentIndex()), "Code");
}

TEST_F(Keyboard, TheArrowsWalkAChartsFiguresAndOtherKeysZoomAndPanIt) {
  saveInvented(scratch_.path("run.jsonl"), 100);
  open();
  drop({"run.jsonl"});
  auto& view = find<QChartView>();
  for (const Qt::Key tab : {Qt::Key_2, Qt::Key_3, Qt::Key_1}) {
    press(tab, Qt::ControlModifier);
    press(Qt::Key_Down);
    EXPECT_THAT(view.accessibleDescription().toStdString(), testing::ContainsRegex("[0-9] (m|µ)s"));
  }
  press(Qt::Key_Down);
  EXPECT_THAT(QToolTip::text().toStdString(), testing::ContainsRegex("upload/a.*100 ms"));

  const auto& axis = *qobject_cast<QCategoryAxis*>(view.chart()->axes(Qt::Horizontal).at(0));
  press(Qt::Key_Plus);
  EXPECT_NEAR(axis.min(), 50, 0.1);
  press(Qt::Key_Left, Qt::ShiftModifier);
  EXPECT_NEAR(axis.min(), 43.75, 0.1);
  press(Qt::Key_0);
  EXPECT_NEAR(axis.min(), 0, 0.1);
}

TEST_F(Keyboard, WithNoDeviceEachPagesBannerCanBeCopiedAndLeadsToTheDoctor) {
  const OnlyDriver none;
  const auto check = []<class Shown>(std::type_identity<Shown>) {
    MainWindow window(CLFERRY_WORKER);
    window.turnTo<Shown>();
    window.show();
    ASSERT_TRUE(QTest::qWaitForWindowActive(&window));
    auto& text = *window.findChild<QLabel*>("bannerText");
    ASSERT_TRUE(waitFor([&] { return text.isVisible(); }));
    text.setFocus();
    press(Qt::Key_A, Qt::ControlModifier);
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_THAT(QApplication::clipboard()->text().toStdString(), testing::HasSubstr(" run “"));
    QApplication::clipboard()->clear();
    EXPECT_LE(window.minimumSizeHint().width(), 1280);
    press(Qt::Key_Tab);
    press(Qt::Key_Return);
    EXPECT_NE(window.findChild<QDialog*>("doctor"), nullptr);
  };
  check(std::type_identity<BenchmarksPage>());
  check(std::type_identity<AdvicePage>());
  check(std::type_identity<LessonsPage>());
}

TEST_F(Keyboard, EscapeDismissesTheBannerAndNoKeyRunsWithoutADevice) {
  const OnlyDriver none;
  open();
  press(Qt::Key_F5, Qt::ShiftModifier);
  EXPECT_TRUE(find<QPushButton>("lookAgain").isVisible());
  press(Qt::Key_Escape);
  EXPECT_FALSE(find<QLabel>("bannerText").isVisible());
}

}  // namespace
}  // namespace clferry::test
