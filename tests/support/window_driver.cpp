#include "tests/support/window_driver.hpp"

#include <QAction>
#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTreeWidget>
#include <QWindow>

#include "core/lessons/class/hand_in.hpp"
#include "core/lessons/lesson_file.hpp"
#include "core/storage/run_file.hpp"
#include "core/storage/save_file.hpp"

namespace clferry::test {
namespace {

QModelIndex routeCell(const QAbstractItemModel& model, const QString& label) {
  const auto found = model.match(model.index(0, 1), Qt::DisplayRole, label, 1, Qt::MatchExactly);
  if (found.isEmpty()) throw std::runtime_error("no row " + label.toStdString());
  return found.front();
}

}  // namespace

void saveInvented(const QString& path, double time, const std::string& deviceName) {
  DeviceInfo device = inventedDevice();
  device.name = deviceName;
  InventedRun run({inventedCase("upload/a"), inventedCase("upload/b")}, device);
  saveFile(path,
           [&](QIODevice& out) { writeRun(out, run.steady(0, time).steady(1, 1).finish().run()); });
}

void saveClass(const Scratch& folder, const QString& lesson, std::size_t students) {
  const Worksheet fresh = openWorksheet(findLesson(lesson));
  for (std::size_t i = 1; i <= students; ++i) {
    Worksheet sheet = fresh;
    sheet.add({sheet.lesson, Origin::live, fresh.runs.at(i % 2).run});
    sheet.student = "Desk " + std::to_string(i);
    sheet.answer = "<b>Answer</b> " + std::to_string(i);
    sheet.predictions.assign(2, i % 3 == 0 ? Ruling::doesNotHold : Ruling::holds);
    folder.write(fileNameOf(sheet), withData("<html></html>", handInOf(sheet)).c_str());
  }
}

void Window::SetUp() { QSettings().clear(); }

bool Window::waitFor(const std::function<bool()>& condition) {
  return QTest::qWaitFor(condition, 120'000);
}

void Window::open(const QString& worker) {
  if (window_) window_->close();
  window_ = std::make_unique<MainWindow>(worker);
  window_->show();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window_.get()));
  ASSERT_TRUE(waitFor([&] { return text("status") != "Looking for devices"; }));
}

void Window::turnTo(const QString& page) {
  auto& bar = find<QListWidget>("sideBar");
  const QRect entry = bar.visualItemRect(bar.findItems(page, Qt::MatchExactly).at(0));
  QTest::mouseClick(bar.viewport(), Qt::LeftButton, {}, entry.center());
}

void Window::click(const QString& button) {
  auto& widget = find<QAbstractButton>(button);
  ASSERT_TRUE(widget.isVisible() && widget.isEnabled()) << button.toStdString();
  QTest::mouseClick(&widget, Qt::LeftButton, {}, {8, widget.height() / 2});
}

void Window::type(const QString& box, const QString& text) {
  QLineEdit* field = find<QComboBox>(box).lineEdit();
  field->selectAll();
  QTest::keyClicks(field, text);
}

void Window::pick(const QString& box, const QString& text) {
  auto& widget = find<QComboBox>(box);
  QTest::keyClick(&widget, Qt::Key_Home);
  for (int i = 0; i < widget.count() && !widget.currentText().startsWith(text); ++i) {
    QTest::keyClick(&widget, Qt::Key_Down);
  }
  ASSERT_TRUE(widget.currentText().startsWith(text)) << text.toStdString();
}

void Window::changeLesson(const QString& size, const QString& iterations) {
  type("lesson-size", size);
  type("lesson-iterations", iterations);
}

void Window::tickBenchmark(const QString& label) {
  auto& picks = find<QTreeWidget>("picks");
  picks.setCurrentItem(picks.findItems(label, Qt::MatchRecursive).at(0));
  QTest::keyClick(&picks, Qt::Key_Space);
}

void Window::present() { window_->findChild<Page*>()->session().presentAction().toggle(); }

void Window::showTab(int index) {
  auto& tabs = find<QTabBar>("chartTabs");
  QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
}

void Window::trigger(const QString& action) {
  for (QAction* each : window_->findChildren<QAction*>()) {
    if (each->isEnabled() && each->text().remove('&').startsWith(action)) return each->trigger();
  }
  FAIL() << "no action " << action.toStdString();
}

void Window::drop(const QStringList& fileNames) {
  QList<QUrl> urls;
  for (const QString& each : fileNames) urls.append(QUrl::fromLocalFile(scratch_.path(each)));
  QMimeData files;
  files.setUrls(urls);
  const QPoint onChart(600, 200);
  QDragEnterEvent enter(onChart, Qt::CopyAction, &files, Qt::LeftButton, {});
  QDropEvent release(onChart, Qt::CopyAction, &files, Qt::LeftButton, {});
  QCoreApplication::sendEvent(window_->windowHandle(), &enter);
  QCoreApplication::sendEvent(window_->windowHandle(), &release);
  awaitTasks();
}

void Window::awaitTasks() {
  ASSERT_TRUE(waitFor([&] { return window_->cursor().shape() != Qt::BusyCursor; }));
}

void Window::useDialog(const QString& action, const QString& fileName) {
  trigger(action);
  auto& dialog = find<QFileDialog>();
  auto* field = dialog.findChild<QLineEdit*>("fileNameEdit");
  field->setText(scratch_.path(fileName));
  QTest::keyClick(field, Qt::Key_Return);
  ASSERT_TRUE(waitFor([&] {
    return window_->findChild<QFileDialog*>() == nullptr &&
           window_->cursor().shape() != Qt::BusyCursor;
  }));
}

bool Window::running() { return find<QPushButton>("run").text() == "Stop"; }

void Window::runToEnd() {
  click("run");
  ASSERT_TRUE(running()) << text("bannerText");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
}

void Window::stopAndWait() {
  ASSERT_TRUE(running()) << text("bannerText");
  click("run");
  ASSERT_TRUE(waitFor([&] { return !running(); }));
}

void Window::chooseRow(const QString& label) {
  auto& table = find<QTreeView>("results");
  if (!table.isVisible()) trigger("Results Table");
  QCoreApplication::processEvents();
  table.scrollTo(routeCell(*table.model(), label));
  QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                    table.visualRect(routeCell(*table.model(), label)).center());
}

std::string Window::text(const QString& label) { return find<QLabel>(label).text().toStdString(); }

std::string Window::cell(const QString& label, const QString& column) {
  const QAbstractItemModel& model = *find<QTreeView>("results").model();
  int index = 0;
  while (index < model.columnCount() &&
         model.headerData(index, Qt::Horizontal).toString().trimmed() != column) {
    ++index;
  }
  return routeCell(model, label).siblingAtColumn(index).data().toString().toStdString();
}

}  // namespace clferry::test
