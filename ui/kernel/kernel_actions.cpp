// The Kernel page's menus and buttons.

#include <QFileInfo>

#include "core/files/csv/csv_tables.hpp"
#include "core/files/guard.hpp"
#include "core/files/run_file.hpp"
#include "core/images/image_writer.hpp"
#include "ui/kernel/heat_map_view.hpp"
#include "ui/kernel/kernel_form.hpp"
#include "ui/kernel/kernel_page.hpp"
#include "ui/kernel/source_pane.hpp"
#include "ui/kernel/tuning_tabs.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/symbols.hpp"

namespace clferry {

void KernelPage::addActions() {
  QMenu& file = menu(Menu::file);
  asTool(file.addAction("&Open a Kernel…", QKeySequence::Open, form_, &KernelForm::askForFile),
         Symbol::open, "Open");
  asTool(file.addAction("&Save the Kernel", QKeySequence::Save, source_, &SourcePane::save),
         Symbol::save, "Save");
  file.addAction("Write a &Description…", this, [this] {
    if (session().kernel().path().startsWith(':'))
      return session().tasks().report(
          "a description names its source's file; save your copy of this starter first");
    askToSave(window(), "Write a Description",
              QFileInfo(session().kernel().path()).baseName() + ".toml",
              [this](const QString& path) { writeDescription(path); });
  });
  file.addSeparator();
  addExports();

  QAction* check = menu(Menu::run).addAction("Check with &Oclgrind", QKeySequence("F7"), this,
                                             &KernelPage::simulate);
  check->setToolTip(
      "Runs it small in a simulator, which finds races and every access out of bounds (F7)");
  QAction* advise = menu(Menu::run).addAction("&Advice for the Whole Job", this,
                                              [this] { Q_EMIT session().kernel().adviceWanted(); });
  advise->setToolTip("Ranks the ways to bring frames to this kernel and back, and writes the code");
  needRun_ << check;
  tabs_->addButton(check, "oclgrind");
  tabs_->addButton(advise, "wholeJob");
  menu(Menu::view).addActions(tabs_->actions());
}

void KernelPage::addExports() {
  const auto add = [this](const QString& title, const QString& ending, const UsePath& save) {
    needRun_ << menu(Menu::file).addAction(title + "…", this, [=, this] {
      askToSave(window(), QString(title).remove('&'), qtText(tuning_->description().name) + ending,
                [=, this](const QString& path) {
                  if (tuning_) session().tasks().attempt([&] { save(path); });
                });
    });
  };
  add("Save &Run", ".jsonl", [this](const QString& path) {
    session().tasks().save(path, FileKind::run,
                           [run = tuning_->run](QIODevice& out) { writeRun(out, *run); });
  });
  add("Export Results as &CSV", ".csv", [this](const QString& path) {
    session().tasks().save(path, FileKind::csv, [run = tuning_->run](QIODevice& out) {
      writeResultsCsv(out, std::vector{NamedRun(run, {})});
    });
  });
  add("Export &Heat Map", ".png", [this](const QString& path) {
    const QImage picture = tabs_->heatMap().picture();
    if (picture.isNull())
      throw InputError("there is no heat map; try several defines or groups, and run again");
    session().tasks().save(path, FileKind::png,
                           [picture](QIODevice& out) { picture.save(&out, "PNG"); });
  });
  add("Save the Result as an &Image", ".tif", [this](const QString& path) {
    const Frame result = tuning_->result();
    if (result.empty()) throw InputError("there is no right result to save; see Checks");
    session().tasks().start([path, result] { writeImage(path, result); });
  });
}

void KernelPage::writeDescription(const QString& path) {
  session().run<user::KernelRunner>(*this, [&](user::KernelRunner& runner) {
    const user::KernelFile file = session().kernel().file();
    connect(&runner, &user::KernelRunner::built, this, &KernelPage::showBuild);
    runner.buildAndStart(file, *session().devices().device(),
                         [=, this, frame = session().kernel().frame()](auto kernels) {
                           const std::string text = draftOf(file, kernels, frame, path);
                           saveOutput(path, FileKind::other,
                                      [&](QIODevice& out) { out.write(text.c_str()); });
                           form_->open(path);
                           return std::nullopt;
                         });
  });
}

}  // namespace clferry
