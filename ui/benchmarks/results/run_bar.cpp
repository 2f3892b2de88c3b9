#include "ui/benchmarks/results/run_bar.hpp"

#include <QInputDialog>

#include "ui/benchmarks/run_store.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

RunBar::RunBar(RunStore& store)
    : store_(&store), shown_(comboBox("shownRun")), baseline_(comboBox("baseline")) {
  for (QComboBox* box : {shown_, baseline_}) box->setMaxVisibleItems(32);
  QPushButton* rename =
      pushButton("renameRun", "Rename…",
                 "Give the run on show a name for charts and reports. Its file stays as it is.",
                 [this] { askForName(); });
  QPushButton* close = pushButton("closeRun", "Close Run",
                                  "Take the run on show out of the comparison. Its file stays.",
                                  [this] { store_->rearrange(&OpenRuns::closeShown); });
  setLayout(sideBySide({labelFor(shown_, "Sho&w"),
                        {shown_, 1},
                        labelFor(baseline_, "against the &baseline"),
                        {baseline_, 1},
                        rename,
                        close}));

  connect(shown_, &QComboBox::activated, this, [this](int index) {
    store_->rearrange([=](OpenRuns& runs) { runs.show(static_cast<std::size_t>(index)); });
  });
  connect(baseline_, &QComboBox::activated, this, [this](int index) {
    store_->rearrange([=](OpenRuns& runs) { runs.setBaseline(static_cast<std::size_t>(index)); });
  });
  connect(store_, &RunStore::runReplaced, this, &RunBar::refresh);
  connect(store_, &RunStore::runningChanged, close, &QWidget::setDisabled);
  hide();
}

void RunBar::askForName() {
  auto* dialog = new QInputDialog(this);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle("Rename the Run");
  dialog->setLabelText("Its name in charts and reports");
  dialog->setTextValue(shown_->currentText());
  connect(dialog, &QInputDialog::textValueSelected, this, [this](const QString& name) {
    store_->rearrange([&](OpenRuns& runs) { runs.renameShown(name.simplified().toStdString()); });
  });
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
