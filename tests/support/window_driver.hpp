#pragma once

#include <QTest>
#include <QWidget>

#include <gmock/gmock.h>

#include "tests/support/scratch.hpp"
#include "ui/window/main_window.hpp"

namespace clferry::test {

/// Its route “a” takes `time` milliseconds, and “b” takes one.
void saveInvented(const QString& path, double time, const std::string& deviceName = "Invented");

/// Hand-ins from "Desk 1" on, whose runs are the lesson's recordings in turn.
void saveClass(const Scratch& folder, const QString& lesson, std::size_t students);

/// Uses the real window as a person would: by clicks, keys and dialogs.
class Window : public testing::Test {
 protected:
  void SetUp() override;
  /// Closes the window if there is one, and waits until the new one has looked for devices.
  void open(const QString& worker = CLFERRY_WORKER);

  /// The one that is on show, if several pages have one.
  template <class Widget>
  Widget& find(const QString& name = {}) {
    const auto all = window_->findChildren<Widget*>(name);
    if (all.isEmpty()) throw std::runtime_error("no widget " + name.toStdString());
    const auto shown = std::ranges::find_if(all, &QWidget::isVisible);
    return **(shown == all.end() ? all.begin() : shown);
  }

  /// By a click on the side bar.
  void turnTo(const QString& page);
  void click(const QString& button);
  void type(const QString& box, const QString& text);
  /// The entry that starts with `text`.
  void pick(const QString& box, const QString& text);
  /// Of the lesson that is open.
  void changeLesson(const QString& size, const QString& iterations);
  void tickBenchmark(const QString& label);
  /// Or stops presenting.
  void present();
  void showTab(int index);
  /// Triggers a menu's action, and names a file of the scratch folder in its dialog.
  void useDialog(const QString& action, const QString& fileName);
  void trigger(const QString& action);
  /// Of files in the scratch folder.
  void drop(const QStringList& fileNames);
  /// Until files have been read and written.
  void awaitTasks();
  void runToEnd();
  void stopAndWait();
  void chooseRow(const QString& label);

  [[nodiscard]] std::string text(const QString& label);
  [[nodiscard]] bool running();
  /// A cell of the results table, by the row's route and the column's title.
  [[nodiscard]] std::string cell(const QString& label, const QString& column);
  static bool waitFor(const std::function<bool()>& condition);

  Scratch scratch_;
  std::unique_ptr<MainWindow> window_;
};

}  // namespace clferry::test
