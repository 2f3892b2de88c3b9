#include "ui/advice/answer_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

#include "core/advice/answer_text.hpp"
#include "core/advice/program.hpp"
#include "ui/advice/route_table.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/code_view.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/splitter.hpp"

namespace clferry {

AnswerPanel::AnswerPanel()
    : title_(hintLabel("title")),
      verdict_(plainLabel("verdict")),
      routes_(new RouteTable),
      notes_(hintLabel("notes")),
      programTitle_(plainLabel("programTitle")),
      code_(new CodeView),
      save_(addAction("&Save Program…", QKeySequence::Save, this,
                      [this] { Q_EMIT saveAsked(code_->toPlainText()); })) {
  scaleFont(*verdict_, 1.2);
  verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);

  auto* ranking = new QWidget;
  auto* rankingLayout = new QVBoxLayout(ranking);
  rankingLayout->setContentsMargins(0, 4, 0, 0);
  rankingLayout->addWidget(routes_, 1);
  rankingLayout->addWidget(notes_);
  details_ = splitOf(Qt::Vertical, ranking, programPane(), 0.48);

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addStretch();
  layout->addWidget(title_);
  layout->addWidget(verdict_);
  layout->addWidget(details_, 1);
  layout->addStretch();
  connect(routes_, &QTreeWidget::currentItemChanged, this, &AnswerPanel::showProgram);
}

QWidget* AnswerPanel::programPane() {
  auto* copy = new QPushButton("&Copy");
  copy->setObjectName("copy");
  auto* save = new QPushButton("&Save…");
  save->setObjectName("save");
  connect(copy, &QPushButton::clicked, this,
          [this] { QGuiApplication::clipboard()->setText(code_->toPlainText()); });
  connect(save, &QPushButton::clicked, save_, &QAction::trigger);

  auto* bar = new QHBoxLayout;
  bar->addWidget(programTitle_, 1);
  bar->addWidget(copy);
  bar->addWidget(save);
  auto* pane = new QWidget;
  auto* layout = new QVBoxLayout(pane);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addLayout(bar);
  layout->addWidget(code_, 1);
  return pane;
}

void AnswerPanel::showMessage(const QString& title, const QString& text) {
  routes_->clear();
  answer_.reset();
  title_->setText(title);
  verdict_->setText(text);
  showDetails(false);
}

// Words that stand alone do so in the middle of the page.
void AnswerPanel::showDetails(bool shown) {
  details_->setVisible(shown);
  save_->setEnabled(shown);
  const int margin = shown ? 0 : 120;
  layout()->setContentsMargins(margin, 0, margin, 0);
  for (QLabel* label : {title_, verdict_}) {
    label->setAlignment(shown ? Qt::AlignLeft : Qt::AlignHCenter);
  }
}

void AnswerPanel::showAnswer(advice::Answer answer) {
  showMessage(qtText(answer.device.name + " · " + advice::titleOf(answer.question)),
              qtText(advice::verdictOf(answer)));
  notes_->setText(joinedText(advice::notesOf(answer), '\n'));
  notes_->setVisible(!notes_->text().isEmpty());
  showDetails(!answer.routes.empty());
  routes_->showAnswer(answer_.emplace(std::move(answer)));
}

void AnswerPanel::markOutOfDate() {
  if (!answer_) return;
  verdict_->setText("This answer is out of date: the question has changed. Press Advise again.");
}

void AnswerPanel::showProgram() {
  const int row = routes_->indexOfTopLevelItem(routes_->currentItem());
  if (row < 0) return;
  const advice::Ranked& route = answer_.value().routes.at(static_cast<std::size_t>(row));
  programTitle_->setText("The complete program for “" + qtText(route.label) + "”");
  code_->setPlainText(qtText(advice::programFor(route, *answer_)));
}

}  // namespace clferry
