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
#include "ui/widgets/code_view.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {

AnswerPanel::AnswerPanel()
    : title_(hintLabel("title")),
      verdict_(new Headline("verdict")),
      reasons_(plainLabel("reasons")),
      routes_(new TableView("routes", "Ranked routes")),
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
  QWidget* ranking = paneOf(stacked({reasons_, {routes_, 1}, notes_}));
  details_ = splitOf(Qt::Vertical, ranking, programPane(), 0.55);
  setLayout(stacked({spareRoom(), title_, verdict_, {details_, 1}, spareRoom()}));
  connect(routes_, &TableView::subjectChosen, this, &AnswerPanel::showProgram);
}

QWidget* AnswerPanel::programPane() {
  QPushButton* copy = pushButton(
      "copy", "&Copy", {}, [this] { QGuiApplication::clipboard()->setText(code_->toPlainText()); });
  QPushButton* save = pushButton("save", "&Save…", {}, [this] { save_->trigger(); });
  return paneOf(stacked({sideBySide({{programTitle_, 1}, form_, copy, save}), {code_, 1}}));
}

void AnswerPanel::showMessage(const QString& title, const QString& text) {
  routes_->showTable({});
  answer_.reset();
  title_->setText(title);
  verdict_->say(text);
  showDetails(false);
}

// Words that stand alone do so in the middle of the page.
void AnswerPanel::showDetails(bool shown) {
  details_->setVisible(shown);
  save_->setEnabled(shown);
  const int margin = shown ? 0 : 120;
  layout()->setContentsMargins(margin, 0, margin, 0);
  for (QLabel* label : std::array<QLabel*, 2>{title_, verdict_}) {
    label->setAlignment(shown ? Qt::AlignLeft : Qt::AlignHCenter);
  }
}

void AnswerPanel::showAnswer(advice::Answer answer) {
  // The answer ends with the sentence that names the route.
  const QString verdict = qtText(advice::verdictOf(answer));
  const qsizetype end = answer.routes.empty() ? -1 : verdict.indexOf(". ", verdict.indexOf("”"));
  showMessage(qtText(answer.device.name + " · " + advice::titleOf(answer.question)),
              end < 0 ? verdict : verdict.first(end + 1));
  reasons_->setText(end < 0 ? QString() : verdict.mid(end + 2));
  notes_->setText(joinedText(advice::notesOf(answer), '\n'));
  notes_->setVisible(!notes_->text().isEmpty());
  showDetails(!answer.routes.empty());
  report::Table table = routesOf(answer_.emplace(std::move(answer)));
  table.removeColumns({"Samples"});
  routes_->showTable(std::move(table));
  routes_->choose(0);
  showProgram();
}

void AnswerPanel::markOutOfDate() { verdict_->setOutOfDate(answer_.has_value()); }

std::string AnswerPanel::codeIn(advice::CodeForm form) const {
  const std::optional row = routes_->chosen();
  if (!row || !answer_) throw InputError("no route is chosen; press Run, and choose one");
  return codeFor(answer_->routes.at(*row), *answer_, form);
}

void AnswerPanel::showProgram() {
  const std::optional row = routes_->chosen();
  if (!row) return;
  programTitle_->setText("The code for “" + qtText(answer_.value().routes.at(*row).label) + "”");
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
