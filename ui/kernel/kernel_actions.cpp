// The Kernel page's menus and buttons.

#include <QFileInfo>

#include "core/images/image_writer.hpp"
#include "core/report/forms/html.hpp"
#include "core/storage/csv/csv_tables.hpp"
#include "core/storage/guard.hpp"
#include "ui/kernel/heat_map_view.hpp"
#include "ui/kernel/kernel_form.hpp"
#include "ui/kernel/kernel_page.hpp"
#include "ui/kernel/picture_tabs.hpp"
#include "ui/kernel/source_pane.hpp"
#include "ui/kernel/tuning_tabs.hpp"
#include "ui/session/file_actions.hpp"
#include "ui/why/cause_views.hpp"
#include "ui/why/kernel_html.hpp"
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
  addWhyExports();

  QAction* check = menu(Menu::run).addAction("Check with &Oclgrind", QKeySequence("F7"), this,
                                             &KernelPage::simulate);
  check->setToolTip(
      "Runs it small in a simulator, which finds races and every access out of bounds (F7)");
  QAction* advise = menu(Menu::run).addAction("&Advice for the Whole Job", this,
                                              [this] { Q_EMIT session().kernel().adviceWanted(); });
  advise->setToolTip("Ranks the ways to bring frames to this kernel and back, and writes the code");
  ofRun_->addAction(check);
  tabs_->addButton(check, "oclgrind");
  tabs_->addButton(advise, "wholeJob");
  menu(Menu::view).addActions(tabs_->actions());
}

void KernelPage::addExports() {
  ofRun_ = new FileActions(
      *this, [this] { return tuning_ && tuning_->run->finished(); },
      [this] { return qtText(tuning_->description().name); });
  ofRun_->addSaving("Save &Run", {}, "*.jsonl", [this] {
    return [run = tuning_->run](QIODevice& out) { writeRun(out, *run); };
  });
  ofRun_->addSaving("Export Results as &CSV", {}, "*.csv", [this] {
    return [run = tuning_->run](QIODevice& out) {
      writeResultsCsv(out, std::vector{NamedRun(run, {})});
    };
  });
  ofRun_->addSaving("Export &Heat Map", {}, "*.png", [this] {
    const QImage picture = tabs_->heatMap().picture();
    if (picture.isNull())
      throw InputError("there is no heat map; try several defines or groups, and run again");
    return [picture](QIODevice& out) { picture.save(&out, "PNG"); };
  });
  ofRun_->addSavingAs("Save the Result as an &Image", {}, "*.tif", [this](const QString& path) {
    const Frame result = tuning_->result();
    if (result.empty()) throw InputError("there is no right result to save; see Checks");
    session().tasks().start([path, result] { writeImage(path, result); });
  });
}

void KernelPage::addWhyExports() {
  const auto add = [this](const QString& text, const QString& name, const DrawingView* view) {
    ofRun_->addSavingAs(text, {}, name, [this, view](const QString& path) {
      const FileKind kind = kindByEnding(path);
      if (kind != FileKind::png && kind != FileKind::svg)
        throw InputError("a picture is saved as PNG or SVG; end its name in .png or .svg");
      if (!view->drawing().paint) throw InputError("there is no such picture yet; see Why");
      session().tasks().save(path, kind, writerOf(fileOf(view->drawing(), kind).toStdString()));
    });
  };
  add("Export the &Memory Picture", "*-memory.png", &causes_->picture());
  add("Export the Roof&line", "*-roofline.png", &pictures_->roofline());
  ofRun_->addSaving("&Export the Report", {}, "*.html",
                    [this] { return writerOf(asHtml(kernelPageOf(*tuning_, why_.get()))); });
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
