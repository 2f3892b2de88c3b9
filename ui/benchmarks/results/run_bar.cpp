#include "ui/benchmarks/results/run_bar.hpp"

#include <QInputDialog>
#include <QPushButton>

#include "ui/benchmarks/run_store.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

RunBar::RunBar(RunStore& store)
    : store_(&store),
      shown_(comboBox("shownRun")),
      baseline_(comboBox("baseline")),
      close_(new QPushButton("Close Run")) {
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  for (const auto& [title, box] :
       {std::pair("Sho&w", shown_), {"against the &baseline", baseline_}}) {
    box->setMaxVisibleItems(32);
    layout->addWidget(labelFor(box, title));
    layout->addWidget(box, 1);
  }
  auto* rename = new QPushButton("Rename…");
  rename->setObjectName("renameRun");
  rename->setToolTip(
      "Give the run on show a name for charts and reports. Its file stays as it is.");
  layout->addWidget(rename);
  connect(rename, &QPushButton::clicked, this, &RunBar::askForName);
  close_->setObjectName("closeRun");
  close_->setToolTip("Take the run on show out of the comparison. Its file stays.");
  layout->addWidget(close_);

  connect(shown_, &QComboBox::activated, this,
          [this](int index) { store_->showRun(static_cast<std::size_t>(index)); });
  connect(baseline_, &QComboBox::activated, this,
          [this](int index) { store_->setBaseline(static_cast<std::size_t>(index)); });
  connect(close_, &QPushButton::clicked, store_, &RunStore::closeRun);
  connect(store_, &RunStore::runReplaced, this, &RunBar::refresh);
  connect(store_, &RunStore::runningChanged, close_, &QWidget::setDisabled);
  hide();
}

void RunBar::askForName() {
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Rename the Run");
  dialog->setLabelText("Its name in charts and reports");
  dialog->setTextValue(shown_->currentText());
  connect(dialog, &QInputDialog::textValueSelected, store_, &RunStore::renameRun);
  dialog->open();
}

void RunBar::refresh() {
  const NamedRuns runs = store_->runs().all();
  for (QComboBox* box : {shown_, baseline_}) {
    box->clear();
    for (std::size_t i = 0; i < runs.size(); ++i) {
      QPixmap swatch(10, 10);
      swatch.fill(caseColour(i));
      box->addItem(runs.size() > mostRunsOverlaid ? QIcon() : QIcon(swatch), qtText(runs[i].name));
      box->setItemData(box->count() - 1, asRichText(circumstancesOf(*runs[i].run)),
                       Qt::ToolTipRole);
    }
  }
  shown_->setCurrentIndex(static_cast<int>(store_->runs().focus().run));
  baseline_->setCurrentIndex(static_cast<int>(store_->runs().focus().baseline));
  setVisible(runs.size() > 1);
}

}  // namespace clferry
