#include "ui/advice/answer_panel.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>

#include "core/advice/answer_text.hpp"
#include "core/base/errors.hpp"
#include "ui/advice/route_table.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/code_view.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/splitter.hpp"

namespace clferry {

AnswerPanel::AnswerPanel()
    : title_(hintLabel("title")),
      verdict_(plainLabel("verdict")),
      routes_(new RouteTable),
      notes_(hintLabel("notes")),
      programTitle_(plainLabel("programTitle")),
      form_(comboBox("codeForm", {"C++ header", "C++ program", "Python"})),
      code_(new CodeView),
      save_(addAction("&Save Code…", QKeySequence::Save, this, [this] {
        Q_EMIT saveAsked(
            QStringList{"route.hpp", "route.cpp", "route.py"}.at(form_->currentIndex()));
      })) {
  form_->setAccessibleName("Form of the code");
  form_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  connect(form_, &QComboBox::currentIndexChanged, this, &AnswerPanel::showProgram);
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
  bar->addWidget(form_);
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

std::string AnswerPanel::codeIn(advice::CodeForm form) const {
  const int row = routes_->indexOfTopLevelItem(routes_->currentItem());
  if (row < 0 || !answer_) throw InputError("no route is chosen; press Advise, and choose one");
  return codeFor(answer_->routes.at(static_cast<std::size_t>(row)), *answer_, form);
}

void AnswerPanel::showProgram() {
  const QTreeWidgetItem* row = routes_->currentItem();
  if (row == nullptr) return;
  programTitle_->setText("The code for “" + row->text(static_cast<int>(advice::Heading::route)) +
                         "”");
  const auto form = pickedIn<advice::CodeForm>(form_);
  code_->setSyntax(form == advice::CodeForm::python ? CodeView::Syntax::hashComments
                                                    : CodeView::Syntax::c);
  try {
    code_->setPlainText(qtText(codeIn(form)));
  } catch (const InputError& error) {
    code_->setPlainText(asSentence(error.what()));
  }
}

}  // namespace clferry
