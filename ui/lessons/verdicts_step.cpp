#include <QAction>
#include <QLabel>
#include <QSplitter>
#include <QVBoxLayout>

#include "core/lessons/lesson_report.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {
namespace {

/// Each claim beside the prediction and each run's verdict, and the figures of the chosen one.
class VerdictsStep final : public QWidget {
 public:
  VerdictsStep(LessonState& state, const QAction& present) : state_(&state) {
    evidence_->setFrameShape(QFrame::StyledPanel);
    setLayout(
        padded(stacked({score_, {splitOf(Qt::Vertical, table_, evidence_, 0.6), 1}, sources_})));
    setFocusProxy(table_);
    connect(&state, &LessonState::judged, this, [this] { fill(); });
    connect(&state, &LessonState::kernelEdited, this,
            [this] { score_->setOutOfDate(state_->kernelIsEdited()); });
    // An audience sees all of the verdicts at once. Choosing a claim brings its figures back.
    connect(&present, &QAction::toggled, this, [this](bool on) {
      evidence_->setHidden(on);
      sources_->setHidden(on);
    });
    connect(table_, &TableView::clicked, this, [this, &present] {
      if (present.isChecked()) evidence_->setVisible(evidence_->isHidden());
    });
    connect(table_, &TableView::subjectChosen, this, [this] { showEvidence(); });
  }

 private:
  void fill() {
    const Worksheet& sheet = *state_->sheet();
    report::Table table = verdictsOf(sheet);
    for (report::Column& column : table.columns)
      column.title =
          qtText(column.title).replace(" with ", " with\n").replace(", ", ",\n").toStdString();
    table_->showTable(std::move(table));
    table_->choose(0);
    QStringList sources;
    for (const JudgedRun& judged : sheet.runs)
      sources.append(qtText(judged.heading() + ": " + judged.provenance()));
    const std::string score = sheet.score();
    score_->say(qtText(score + (score.empty() ? "" : " ")) + "Choose a claim to see its figures.");
    score_->setOutOfDate(state_->kernelIsEdited());
    sources_->setText(sources.join('\n'));
    showEvidence();
  }

  void showEvidence() {
    if (const std::optional claim = table_->chosen())
      evidence_->showDocument(evidenceFor(*state_->sheet(), *claim));
  }

  LessonState* state_;
  Headline* score_ = new Headline("score");
  TableView* table_ = new TableView("verdicts", "Verdicts");
  DocumentView* evidence_ = new DocumentView("evidence", "The figures of the chosen claim");
  QLabel* sources_ = hintLabel("sources");
};

}  // namespace

QWidget* verdictsStep(LessonState& state, Session& session) {
  return new VerdictsStep(state, session.presentAction());
}

}  // namespace clferry
