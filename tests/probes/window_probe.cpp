// Works the real window by a list of steps, and prints a line of JSON for each: how long it took,
// the longest that the window did not answer, and the memory in use.
//
//   window-probe DEVICE KEYS SIZE ITERATIONS STEP ...
//
//   run  toured-run   a run to its end; the same, while each tab takes its turn on show
//   stopped-run       a run that is stopped after 3 s. Its time counts from Stop
//   tour              each tab, ending on the first, whose chart can be exported
//   open=FILE         a saved run or trace
//   zoom              the timeline, from the whole run to one call and back
//   ACTION=FILE       a menu's action that asks for a file, such as "Save Runs"
//
// `run` is not watched for stalls, since the watch would disturb it.

#include <QAction>
#include <QApplication>
#include <QElapsedTimer>
#include <QFileDialog>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPushButton>
#include <QTabBar>
#include <iostream>

#include "ui/benchmarks/benchmarks_page.hpp"
#include "ui/benchmarks/settings/saved_choices.hpp"
#include "ui/program/timeline/timeline_view.hpp"
#include "ui/window/main_window.hpp"

namespace clferry {
namespace {

void waitUntil(const std::function<bool()>& condition) {
  while (!condition()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void pause(int milliseconds) {
  QEventLoop loop;
  QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
  loop.exec();
}

double megabytes(const QString& field) {
  QFile status("/proc/self/status");
  status.open(QIODevice::ReadOnly);
  const QString line = QString(status.readAll()).section(field + ':', 1).section("kB", 0, 0);
  return line.trimmed().toDouble() * 1024 / 1e6;
}

class Probe {
 public:
  Probe() {
    watch_.setTimerType(Qt::PreciseTimer);
    QObject::connect(&watch_, &QTimer::timeout,
                     [this] { stall_ = std::max(stall_, answered_.restart()); });
    QObject::connect(&tour_, &QTimer::timeout, [this] { nextTab(); });
    window_.show();
    waitUntil([this] { return button_->isEnabled(); });
    pause(100);
  }

  QJsonObject take(const QString& step) {
    restart();
    if (step != "run") watch_.start(2);
    if (step.endsWith("run") && !step.contains('=')) {
      run(step);
    } else if (step == "zoom") {
      zoom();
    } else if (step == "tour") {
      for (int i = 0; i < tabs_->count(); ++i) {
        nextTab();
        pause(50);
      }
      tabs_->setCurrentIndex(0);
    } else {
      useFile(step.section('=', 0, 0), step.section('=', 1));
    }
    const qint64 took = clock_.elapsed();
    pause(20);
    watch_.stop();
    return {{"step", step.section('=', 0, 0)},
            {"ms", took},
            {"stall_ms", stall_},
            {"mb", megabytes("VmRSS")},
            {"peak_mb", megabytes("VmHWM")}};
  }

 private:
  void restart() {
    stall_ = 0;
    answered_.start();
    clock_.start();
  }

  void nextTab() {
    int index = (tabs_->currentIndex() + 1) % tabs_->count();
    while (!tabs_->isTabVisible(index)) index = (index + 1) % tabs_->count();
    tabs_->setCurrentIndex(index);
  }

  void run(const QString& how) {
    button_->click();
    if (how == "toured-run") tour_.start(700);
    if (how == "stopped-run") {
      pause(3000);
      if (button_->text() != "Stop") throw std::runtime_error("the run ended by itself");
      clock_.start();
      button_->click();
    }
    waitUntil([this] { return button_->text() == "Run"; });
    tour_.stop();
  }

  void zoom() {
    auto* timeline = window_.findChild<TimelineView*>();
    if (!timeline->isVisible()) throw std::runtime_error("no trace is on show");
    for (const double factor : {1.5, 1 / 1.5}) {
      for (int i = 0; i < 40; ++i) {
        timeline->zoom(factor);
        pause(10);
      }
    }
  }

  void useFile(const QString& action, const QString& path) {
    if (path.endsWith(trace::fileEnding)) {
      window_.openFiles({path});
    } else if (action == "open") {
      window_.turnTo<BenchmarksPage>().openRuns({path}, Earlier::closed);
    } else {
      for (QAction* each : window_.turnTo<BenchmarksPage>().findChildren<QAction*>()) {
        if (each->text().remove('&').startsWith(action)) each->trigger();
      }
      auto* dialog = window_.findChild<QFileDialog*>();
      if (dialog == nullptr) throw std::runtime_error("no dialog for " + action.toStdString());
      dialog->hide();
      pause(200);
      restart();
      Q_EMIT dialog->filesSelected({path});
      delete dialog;
    }
    waitUntil([this] { return window_.cursor().shape() != Qt::BusyCursor; });
  }

  MainWindow window_{installedWorker()};
  QPushButton* button_ = window_.findChild<QPushButton*>("run");
  QTabBar* tabs_ = window_.findChild<QTabBar*>("chartTabs");
  QTimer watch_;
  QTimer tour_;
  QElapsedTimer answered_;
  QElapsedTimer clock_;
  qint64 stall_ = 0;
};

void probe(const QStringList& words) {
  if (words.size() < 6)
    throw std::runtime_error("usage: window-probe DEVICE KEYS SIZE ITERATIONS STEP ...");
  Choices choices;
  choices.experiment = customExperiment;
  choices.device = deviceKey(
      chooseDevice(DeviceScan(installedWorker()).wait().inventory, words[1].toStdString()));
  choices.customKeys = words[2].split(',');
  choices.size = words[3];
  choices.iterations = words[4];
  saveChoices(choices);
  Probe window;
  for (const QString& step : words.mid(5)) {
    std::cout << QJsonDocument(window.take(step)).toJson(QJsonDocument::Compact).toStdString()
              << '\n';
  }
}

}  // namespace
}  // namespace clferry

int main(int argc, char** argv) {
  const QApplication application(argc, argv);
  QCoreApplication::setOrganizationName("clferry-probe");
  try {
    clferry::probe(QCoreApplication::arguments());
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
