#include "ui/program/trace_actions.hpp"

#include "core/files/save_file.hpp"
#include "core/trace/exports.hpp"
#include "ui/program/trace_html.hpp"
#include "ui/session/recent_files.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {
namespace {

struct Saving {
  const char* text;
  const char* keys;
  const char* fileName;
  void (*write)(QIODevice& out, const OpenTrace& shown, const trace::Report* baseline);
};

void copyTrace(QIODevice& out, const OpenTrace& shown, const trace::Report*) {
  QFile file(shown.file);
  openToRead(file);
  while (!file.atEnd()) {
    const QByteArray part = file.read(1 << 20);
    if (part.isEmpty()) throw readError(shown.file, file.errorString().toStdString());
    out.write(part);
  }
}

constexpr std::array savings{
    Saving{"&Save Trace", "Ctrl+S", "program.cltrace", copyTrace},
    Saving{"Export Report as &HTML", "Ctrl+R", "program.html",
           [](QIODevice& out, const OpenTrace& shown, const trace::Report* baseline) {
             out.write(traceReport(shown.activity, shown.report, baseline).c_str());
           }},
    Saving{"Export Report as &CSV", "Ctrl+T", "program.csv",
           [](QIODevice& out, const OpenTrace& shown, const trace::Report* baseline) {
             writeCsv(out, shown.report, baseline);
           }},
    Saving{"Export Report as &JSON", "", "program.json",
           [](QIODevice& out, const OpenTrace& shown, const trace::Report* baseline) {
             writeJson(out, shown.report, baseline);
           }},
    Saving{"Export &Timeline as Chrome Trace", "", "timeline.json",
           [](QIODevice& out, const OpenTrace& shown, const trace::Report*) {
             writeChromeTrace(out, shown.activity.index());
           }},
};

/// The entry that asks for a file, and the one that lists the recent traces.
QList<QAction*> addOpening(QMenu& menu, const QString& text, const QString& recent,
                           const QKeySequence& keys, const UsePath& use) {
  QAction* ask = menu.addAction(text + "…", keys, &menu, [=, &menu] {
    askToOpen(menu.parentWidget()->window(), QString(text).remove('&'),
              "clferry traces (*.cltrace);;All files (*)", use);
  });
  return {ask, addRecentMenu(menu, recent, keptTraces, use)->menuAction()};
}

QAction* addSaving(QMenu& menu, const Saving& saving, TaskQueue& tasks, const TraceStore& store) {
  return menu.addAction(saving.text + QString("…"), QKeySequence(saving.keys), &menu, [&] {
    const TaskQueue::Write write = [&saving, shown = store.shown(),
                                    baseline = store.baseline()](QIODevice& out) {
      saving.write(out, *shown, baseline.get());
    };
    askToSave(menu.parentWidget()->window(), QString(saving.text).remove('&'), saving.fileName,
              [&tasks, &saving, write](const QString& path) {
                tasks.save(path, kindByEnding(saving.fileName), write);
              });
  });
}

}  // namespace

void addTraceActions(QMenu& menu, Session& session, TraceStore& store) {
  const auto opening = addOpening(menu, "&Open Trace", "Open &Recent Trace", QKeySequence::Open,
                                  [&store](const QString& path) { store.open(path); });
  auto ofTrace = addOpening(menu, "Compare &with Earlier Trace", "Compare with Rece&nt Trace",
                            QKeySequence("Ctrl+Shift+O"),
                            [&store](const QString& path) { store.compareWith(path); });
  asTool(opening.front(), Symbol::open, "Open");
  asTool(ofTrace.front(), Symbol::compare, "Compare");
  QAction* drop = menu.addAction("Stop Co&mparing", &store, &TraceStore::dropBaseline);
  menu.addSeparator();
  for (const Saving& saving : savings) {
    ofTrace << addSaving(menu, saving, session.tasks(), store);
    const QString file = saving.fileName;
    if (file.endsWith(".cltrace")) asTool(ofTrace.back(), Symbol::save, "Save");
    if (file.endsWith(".html")) asTool(ofTrace.back(), Symbol::report, "Report");
  }

  const auto update = [=, &session, &store] {
    for (QAction* action : opening) action->setEnabled(!session.running());
    for (QAction* action : ofTrace)
      action->setEnabled(!session.running() && store.shown() != nullptr);
    drop->setEnabled(store.baseline() != nullptr);
  };
  QObject::connect(&session, &Session::runningChanged, &menu, update);
  QObject::connect(&store, &TraceStore::changed, &menu, update);
  update();
}

}  // namespace clferry
