#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QSplitter>
#include <QStyledItemDelegate>
#include <QTableWidget>
#include <QTextBrowser>

#include "ui/lessons/lesson_html.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/splitter.hpp"

namespace clferry {
namespace {

/// Keeps claims of several lines apart.
class SpacedRows final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return QStyledItemDelegate::sizeHint(option, index) +
           QSize(0, option.fontMetrics.height() * 2 / 3);
  }
};

/// Each claim beside the prediction and each trial's verdict, and the figures of the chosen one.
class VerdictsStep final : public QWidget {
 public:
  VerdictsStep(LessonState& state, const QAction& present) : state_(&state) {
    table_->setObjectName("verdicts");
    table_->setAccessibleName("Verdicts");
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
    table_->setItemDelegate(new SpacedRows(table_));
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->verticalHeader()->hide();
    evidence_->setObjectName("evidence");
    evidence_->setAccessibleName("The figures of the chosen claim");
    evidence_->document()->setDocumentMargin(8);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(score_);
    layout->addWidget(splitOf(Qt::Vertical, table_, evidence_, 0.53), 1);
    layout->addWidget(sources_);
    setFocusProxy(table_);
    connect(&state, &LessonState::judged, this, [this] {
      fill();
      table_->selectRow(0);
    });
    // An audience sees all of the verdicts at once. Choosing a claim brings its figures back.
    connect(&present, &QAction::toggled, this, [this](bool on) {
      evidence_->setHidden(on);
      sources_->setHidden(on);
    });
    connect(table_, &QTableWidget::cellClicked, this, [this, &present] {
      if (present.isChecked()) evidence_->setVisible(evidence_->isHidden());
    });
    connect(table_, &QTableWidget::itemSelectionChanged, this, [this] { showEvidence(); });
  }

 protected:
  void changeEvent(QEvent* event) override {
    const bool looksOther =
        event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange;
    if (looksOther && state_->revealed()) fill();
  }

 private:
  [[nodiscard]] QTableWidgetItem* itemFor(const Judgement& judgement) const {
    const Ruling ruling = judgement.ruling;
    constexpr auto marks = names("✓ ", "? ", "– ", "✗ ");
    auto* item = new QTableWidgetItem(
        qtText(judgement.borderline ? "≈ " : marks.at(static_cast<std::size_t>(ruling))) +
        qtText(judgement.verdict()));
    const std::array colours{gainText(palette()), mutedText(palette()), mutedText(palette()),
                             alarmText(palette())};
    item->setForeground(colours.at(static_cast<std::size_t>(ruling)));
    return item;
  }

  void fill() {
    const Worksheet& sheet = *state_->sheet();
    QStringList header{"Claim", "Your prediction"};
    QStringList sources;
    for (const Trial& trial : sheet.trials) {
      header.append(qtText(trial.heading()).replace(" with ", " with\n"));
      sources.append(qtText(trial.heading() + ": " + trial.provenance()));
    }
    table_->setColumnCount(static_cast<int>(header.size()));
    table_->setRowCount(static_cast<int>(sheet.lesson.claims.size()));
    table_->setHorizontalHeaderLabels(header);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    table_->horizontalHeader()->setMinimumSectionSize(
        fontMetrics().horizontalAdvance("– not testable here") + 16);
    for (std::size_t i = 0; i < sheet.lesson.claims.size(); ++i) {
      const int row = static_cast<int>(i);
      const auto predicted = sheet.prediction(i);
      table_->setItem(row, 0, new QTableWidgetItem(qtText(sheet.lesson.claims[i].says)));
      table_->setItem(row, 1, new QTableWidgetItem(predicted ? qtText(name(*predicted)) : "none"));
      int column = 2;
      for (const Trial& trial : sheet.trials)
        table_->setItem(row, column++, itemFor(trial.judgements[i]));
    }
    const std::string score = sheet.score();
    score_->setText(qtText(score + (score.empty() ? "" : " ")) +
                    "Choose a claim to see its figures.");
    sources_->setText(sources.join('\n'));
    showEvidence();
  }

  void showEvidence() {
    const auto row = static_cast<std::size_t>(std::max(table_->currentRow(), 0));
    if (row < state_->sheet()->lesson.claims.size())
      showMarkup(*evidence_, evidenceHtml(*state_->sheet(), row));
  }

  LessonState* state_;
  QLabel* score_ = plainLabel("score");
  QTableWidget* table_ = new QTableWidget;
  QTextBrowser* evidence_ = new QTextBrowser;
  QLabel* sources_ = hintLabel("sources");
};

}  // namespace

QWidget* verdictsStep(LessonState& state, Session& session) {
  return new VerdictsStep(state, session.presentAction());
}

}  // namespace clferry
