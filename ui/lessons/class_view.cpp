#include "ui/lessons/class_view.hpp"

#include "core/base/wording.hpp"
#include "ui/lessons/pages.hpp"
#include "ui/session/file_actions.hpp"

namespace clferry {

ClassView::ClassView(Page& page)
    : Tabs("classTabs", "Views of the class"),
      exports_(new FileActions(page, [this] { return !gathering_.rooms.empty(); })) {
  machines_->setAccessibleName("Machines");
  for (QWidget* view : std::array<QWidget*, 5>{claims_, machines_, kernels_, answers_, skipped_})
    addView(view);
  lesson_->setAccessibleName("Lesson");
  addBesideTabs(lesson_);
  addBesideTabs(nameless_);
  headline_->setContentsMargins(0, 4, 0, 10);
  qobject_cast<QBoxLayout*>(layout())->insertWidget(0, headline_);

  exports_->addSaving("Export Class as &CSV", {}, "class.csv", [this] {
    return [gathering = shown()](QIODevice& out) { writeClassCsv(out, gathering); };
  });
  exports_->addSaving("Export Class as HT&ML", {}, "class.html",
                      [this] { return writerOf(classPage(shown())); });
  connect(lesson_, &QComboBox::activated, this, &ClassView::fill);
  connect(nameless_, &QCheckBox::toggled, this, &ClassView::fill);
  // An audience sees no name unless the teacher shows it.
  connect(&page.session().presentAction(), &QAction::toggled, nameless_, [this](bool presenting) {
    if (presenting) nameless_->setChecked(true);
  });
}

void ClassView::showClass(Gathering gathering) {
  gathering_ = std::move(gathering);
  lesson_->clear();
  for (const Room& room : gathering_.rooms) lesson_->addItem(qtText(room.lesson().title));
  lesson_->setVisible(lesson_->count() > 1);
  exports_->update();
  fill();
  turnTo(gathering_.rooms.empty() ? skipped_ : claims_);
}

Gathering ClassView::shown() const {
  return nameless_->isChecked() ? withoutNames(gathering_) : gathering_;
}

void ClassView::fill() {
  const Gathering all = shown();
  skipped_->showTable(skippedOf(all));
  offer(skipped_, !all.skipped.empty());
  for (QWidget* view : std::array<QWidget*, 4>{claims_, machines_, kernels_, answers_})
    offer(view, !all.rooms.empty());
  if (all.rooms.empty()) {
    turnTo(skipped_);
    return headline_->say("That folder has no hand-in that can be read.");
  }
  const Room& room = all.rooms.at(static_cast<std::size_t>(lesson_->currentIndex()));
  headline_->say(qtText(
      headlineOf(room) +
      (all.skipped.empty() ? "" : " Skipped: " + countOf(all.skipped.size(), "file") + ".")));
  claims_->showTable(claimsOf(room));
  machines_->setChartData(machinesOf(room));
  answers_->showDocument(answersOf(room));
  report::Table kernels = kernelsOf(room);
  offer(kernels_, kernels.hasRows());
  kernels_->showTable(std::move(kernels));
}

}  // namespace clferry
