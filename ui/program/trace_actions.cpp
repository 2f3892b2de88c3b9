// The Program page's part of the File menu.

#include "core/report/forms/markdown.hpp"
#include "core/storage/save_file.hpp"
#include "core/trace/document.hpp"
#include "core/trace/exports.hpp"
#include "ui/program/program_page.hpp"
#include "ui/program/trace_html.hpp"
#include "ui/session/file_actions.hpp"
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
    Saving{"Export Report as Mar&kdown", "", "program.md",
           [](QIODevice& out, const OpenTrace& shown, const trace::Report* baseline) {
             out.write(
                 report::Markdown::of(documentOf(shown.activity.trace(), shown.report, baseline))
                     .c_str());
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

}  // namespace

void ProgramPage::addFileActions() {
  auto* idle = new FileActions(*this, [this] { return !session().running(); });
  auto* ofTrace =
      new FileActions(*this, [this] { return !session().running() && store_.shown() != nullptr; });
  auto* compared = new FileActions(*this, [this] { return store_.baseline() != nullptr; });
  for (const FileActions* each : {ofTrace, compared})
    connect(&store_, &TraceStore::changed, each, &FileActions::update);

  asTool(idle->addOpening("&Open Trace", QKeySequence::Open, "Open &Recent Trace", keptTraces,
                          Pick::one, [this](auto& paths) { store_.open(paths.front()); }),
         Symbol::open, "Open");
  asTool(ofTrace->addOpening("Compare &with Earlier Trace", {"Ctrl+Shift+O"},
                             "Compare with Rece&nt Trace", keptTraces, Pick::one,
                             [this](auto& paths) { store_.compareWith(paths.front()); }),
         Symbol::compare, "Compare");
  compared->add("Stop Co&mparing", {}, [this] { store_.dropBaseline(); });
  menu(Menu::file).addSeparator();
  for (const Saving& saving : savings) {
    const QString file = saving.fileName;
    QAction* action = ofTrace->addSaving(saving.text, {saving.keys}, file, [this, &saving] {
      return [&saving, shown = store_.shown(), baseline = store_.baseline()](QIODevice& out) {
        saving.write(out, *shown, baseline.get());
      };
    });
    if (file.endsWith(".cltrace")) asTool(action, Symbol::save, "Save");
  }
}

}  // namespace clferry
