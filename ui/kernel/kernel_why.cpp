// The Kernel page after a tuning: why the kernel is slow, its rewrites, and earlier attempts.

#include <QFileInfo>

#include "core/user_kernel/why/report/why_report.hpp"
#include "core/user_kernel/why/what_ifs/taking.hpp"
#include "ui/kernel/kernel_form.hpp"
#include "ui/kernel/kernel_page.hpp"
#include "ui/kernel/picture_tabs.hpp"
#include "ui/kernel/source_pane.hpp"
#include "ui/kernel/tuning_tabs.hpp"
#include "ui/kernel/what_if_views.hpp"
#include "ui/session/file_actions.hpp"
#include "ui/why/cause_views.hpp"
#include "ui/why/roofline_drawing.hpp"
#include "ui/widgets/reports/document_view.hpp"

namespace clferry {

void KernelPage::addWhy() {
  tabs_->addView(&causes_->words(), pictures_);
  tabs_->addView(whatIfs_->list(), whatIfs_->source());
  tabs_->addView(attempts_->list(), attempts_->source());
  connect(causes_, &CauseViews::lineChosen, this, [this](const user::SourceLine& line) {
    source_->showLine(line);
    pictures_->turnToMemory();
  });
  connect(source_, &SourcePane::lineEntered, this, [this](const user::SourceLine& line) {
    if (!isStale()) causes_->showLine(line);
  });
  connect(whatIfs_, &WhatIfViews::takingWanted, this, &KernelPage::takeRewrite);
  connect(attempts_, &AttemptViews::returnWanted, this, &KernelPage::goBackTo);
}

void KernelPage::explain() {
  using user::Explainer;
  if (!tuning_) return;
  // A measurement that starts takes the focus, and the user may be typing by now.
  QWidget* focused = window()->focusWidget();
  session().run<Explainer>(*this, [this](Explainer& explainer) {
    connect(&explainer, &Explainer::changed, this, [this, &explainer] {
      // Another kernel may have been chosen meanwhile.
      if (tuning_) showWhy(std::make_shared<user::Why>(explainer.why()));
    });
    causes_->showMessage("Counting in Oclgrind.");
    explainer.start(kernel_.value(), *tuning_,
                    triesRewrites_ ? Explainer::Depth::withWhatIfs : Explainer::Depth::countsOnly,
                    end_ - std::chrono::steady_clock::now());
  });
  if (focused != nullptr) focused->setFocus();
}

void KernelPage::showWhy(std::shared_ptr<const user::Why> why) {
  const bool first = !why_;
  why_ = std::move(why);
  whatIfs_->showWhy(why_);
  showVerdict();
  if (!why_) {
    pictures_->roofline().showDrawing(
        {{}, "The kernel's place under this device's limits appears here."});
    return causes_->showMessage("After a right run, this says at which lines the kernel is slow.");
  }
  pictures_->roofline().showDrawing(rooflineDrawingOf(*why_));
  if (!first) return;
  causes_->showCounts(why_->counted.value());
  const std::vector remarks = causes_->remarks();
  if (remarks.empty() || isStale()) return;
  source_->mark(remarks);
  tabs_->suggest(&causes_->words());
}

void KernelPage::takeRewrite() {
  const auto save = [this, why = why_, whatIf = *whatIfs_->chosen(),
                     file = kernel_.value().file](const QString& path) {
    session().tasks().attempt([&] {
      saveRewrite(path, whatIf, why->basis, file);
      form_->open(path);
      if (form_->runsOnSave()) runAgain();
    });
  };
  askToSave(window(), "Save the Rewrite",
            QFileInfo(kernel_->file.path).completeBaseName() + "-faster.toml", save);
}

void KernelPage::goBackTo(const Attempt& attempt) {
  attempts_->keep(attemptInEditor());
  if (attempt.path != session().kernel().path()) form_->open(attempt.path);
  form_->setFields(attempt.fields);
  source_->replaceTexts(attempt.texts);
}

}  // namespace clferry
