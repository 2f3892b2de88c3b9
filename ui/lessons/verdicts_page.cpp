#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QSplitter>
#include <QTableWidget>
#include <QTextBrowser>

#include "ui/appearance.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/lessons/page.hpp"
#include "ui/widgets/window_frame.hpp"

namespace clferry {
namespace {

/// Each claim beside the prediction and each trial's verdict, and the figures of the chosen one.
class VerdictsPage final : public QWidget {
 public:
  explicit VerdictsPage(Classroom& room) : room_(&room) {
    table_->setObjectName("verdicts");
    table_->setAccessibleName("Verdicts");
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    table_->setTabKeyNavigation(false);
    table_->setShowGrid(false);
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
    connect(&room, &Classroom::judged, this, [this] {
      fill();
      table_->selectRow(0);
    });
    connect(table_, &QTableWidget::itemSelectionChanged, this, [this] { showEvidence(); });
  }

 protected:
  void changeEvent(QEvent* event) override {
    if (event->type() == QEvent::PaletteChange && room_->revealed()) fill();
  }

 private:
  [[nodiscard]] QTableWidgetItem* itemFor(Ruling ruling) const {
    constexpr auto marks = names("✓ ", "? ", "– ", "✗ ");
    auto* item = new QTableWidgetItem(qtText(marks.at(static_cast<std::size_t>(ruling))) +
                                      qtText(name(ruling)));
    const std::array colours{gainText(palette()), mutedText(palette()), mutedText(palette()),
                             alarmText(palette())};
    item->setForeground(colours.at(static_cast<std::size_t>(ruling)));
    return item;
  }

  void fill() {
    const Worksheet& sheet = *room_->sheet();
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
    table_->verticalHeader()->setMinimumSectionSize(fontMetrics().height() * 7 / 4);
    for (std::size_t i = 0; i < sheet.lesson.claims.size(); ++i) {
      const int row = static_cast<int>(i);
      const auto predicted = sheet.prediction(i);
      table_->setItem(row, 0, new QTableWidgetItem(qtText(sheet.lesson.claims[i].says)));
      table_->setItem(row, 1, new QTableWidgetItem(predicted ? qtText(name(*predicted)) : "none"));
      int column = 2;
      for (const Trial& trial : sheet.trials)
        table_->setItem(row, column++, itemFor(trial.judgements[i].ruling));
    }
    const std::string score = sheet.score();
    score_->setText(qtText(score + (score.empty() ? "" : " ")) +
                    "Choose a claim to see its figures.");
    sources_->setText(sources.join('\n'));
    showEvidence();
  }

  void showEvidence() {
    const auto row = static_cast<std::size_t>(std::max(table_->currentRow(), 0));
    if (row < room_->sheet()->lesson.claims.size())
      showMarkup(*evidence_, evidenceHtml(*room_->sheet(), row));
  }

  Classroom* room_;
  QLabel* score_ = plainLabel("score");
  QTableWidget* table_ = new QTableWidget;
  QTextBrowser* evidence_ = new QTextBrowser;
  QLabel* sources_ = hintLabel("sources");
};

}  // namespace

QWidget* verdictsPage(Classroom& room) { return new VerdictsPage(room); }

}  // namespace clferry
