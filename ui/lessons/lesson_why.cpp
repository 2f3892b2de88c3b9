#include "ui/lessons/lesson_why.hpp"

#include <QFileInfo>

#include "ui/why/cause_views.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/source_editor.hpp"

namespace clferry {
namespace {

/// Of the latest live run, if its kernel was timed.
std::optional<user::CountOrder> countOrderOf(const Worksheet& sheet) {
  std::optional<user::CountOrder> order;
  for (const JudgedRun& judged : sheet.runs) {
    if (judged.origin != Origin::live) continue;
    order.reset();
    for (const Result& result : judged.results.cases) {
      if (result.spec.configuration && result.wall) order = {judged.run->plan(), result.spec};
    }
  }
  return order;
}

}  // namespace

QWidget* lessonWhy(LessonState& state, SourceEditor& editor) {
  auto* views = new CauseViews(&editor);
  QWidget* pane = splitOf(Qt::Vertical, &views->picture(), &views->words(), 0.52);
  const auto counting = std::make_shared<std::unique_ptr<user::Counting>>();
  const auto forget = [=] {
    counting->reset();
    pane->hide();
  };
  forget();
  QObject::connect(&state, &LessonState::opened, pane, forget);
  QObject::connect(&state, &LessonState::started, pane, forget);
  QObject::connect(&state, &LessonState::judged, pane, [=, &state, &editor] {
    const auto order = countOrderOf(*state.sheet());
    if (!order || !state.kernelFault().empty()) return;
    views->showMessage("Counting in Oclgrind.");
    pane->show();
    *counting = std::make_unique<user::Counting>(installedWorker(), *order);
    const QString file = QFileInfo(state.sheet()->lesson.kernel.value().sourcePath).fileName();
    QObject::connect(counting->get(), &user::Counting::finished, pane,
                     [=, &editor](user::Counted counted) {
                       // One story at a time: a CPU's causes follow once a GPU has none.
                       if (!counted.onGpu.empty()) counted.onCpu.reset();
                       views->showCounts(std::move(counted));
                       editor.mark(views->remarks(), file);
                     });
  });
  QObject::connect(views, &CauseViews::lineChosen, pane,
                   [&editor](const user::SourceLine& line) { editor.goToLine(line.line); });
  return pane;
}

}  // namespace clferry
