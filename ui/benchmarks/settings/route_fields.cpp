#include "ui/benchmarks/settings/route_fields.hpp"

#include <QTreeWidget>

#include "core/run/experiment.hpp"

namespace clferry {
namespace {

constexpr int keyRole = Qt::UserRole;

/// The benchmarks' rows, in the catalog's order.
std::vector<QTreeWidgetItem*> rowsOf(QTreeWidget* picks) {
  std::vector<QTreeWidgetItem*> rows;
  for (QTreeWidgetItemIterator row(picks, QTreeWidgetItemIterator::NoChildren); *row != nullptr;
       ++row) {
    rows.push_back(*row);
  }
  return rows;
}

}  // namespace

RouteFields::RouteFields() : picks_(new QTreeWidget) {
  for (const Experiment& each : experiments())
    experiment_->addItem(qtText(each.title), qtText(each.id));
  experiment_->addItem("Custom pick", customExperiment);
  picks_->setObjectName("picks");
  picks_->setAccessibleName("Benchmarks");
  picks_->setHeaderHidden(true);
  picks_->setIndentation(14);
  picks_->setFixedHeight(picks_->fontMetrics().height() * 12);
  picks_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  constexpr auto tips =
      names("The device works on your own array, with no copy if it shares the host's memory.",
            "The buffer or image is filled with a copy of your array as it is made.",
            "The driver allocates memory that the host can reach. You map it, and write the frame "
            "there.");
  for (const HostFlag flag : allOf<HostFlag>()) {
    flags_.box(flag)->setToolTip(asRichText(std::string(tips.at(static_cast<std::size_t>(flag))) +
                                            " Tick it to compare that with a plain write."));
    connect(flags_.box(flag), &QCheckBox::clicked, this, &RouteFields::followFlags);
  }
  connect(experiment_, &QComboBox::currentIndexChanged, this, &RouteFields::showExperiment);
}

void RouteFields::addTo(QFormLayout& form) {
  form_ = &form;
  form.addRow("&Experiment", experiment_);
  form.addRow("", question_);
  form.addRow(picks_);
  memories_.addTo(form, "Memor&y");
  form.addRow("", lacking_);
  flags_.addTo(form, "Fla&gs");
  showExperiment();
}

void RouteFields::showExperiment() {
  const Experiment chosen =
      experimentNamed(experiment_->currentData().toString().toStdString(), catalog_);
  question_->setText(custom() ? "Tick the benchmarks to compare." : qtText(chosen.question));
  if (!custom()) flags_.tick(chosen.flags);
  beforeFlags_.reset();
  showRows();
}

void RouteFields::followFlags() {
  const std::set ticked = flags_.ticked();
  const std::string chosen = experiment_->currentData().toString().toStdString();
  if (ticked.empty() && beforeFlags_) return experiment_->setCurrentIndex(*beforeFlags_);
  if (ticked.empty() || !experimentNamed(chosen, catalog_).flags.empty()) return;
  const int before = experiment_->currentIndex();
  experiment_->setCurrentIndex(experiment_->findData("memory-flags"));
  flags_.tick(ticked);
  beforeFlags_ = before;
}

void RouteFields::showRows() {
  form_->setRowVisible(picks_, custom());
  form_->setRowVisible(memories_.widget(), !custom());
  form_->setRowVisible(lacking_, !custom() && !lacking_->text().isEmpty());
  form_->setRowVisible(flags_.widget(), !custom());
}

void RouteFields::setCatalog(const Catalog& catalog) {
  Choices before;
  read(before);
  catalog_ = catalog;
  for (const Experiment& each : experimentsIn(catalog)) {
    if (experiment_->findData(qtText(each.id)) < 0)
      experiment_->insertItem(experiment_->count() - 1, qtText(each.title), qtText(each.id));
  }
  picks_->clear();
  std::map<std::string_view, QTreeWidgetItem*> families;
  for (const BenchmarkInfo& benchmark : catalog_) {
    auto& family = families[benchmark.family()];
    if (family == nullptr) {
      family = new QTreeWidgetItem(picks_, {asTitle(benchmark.family())});
      family->setFlags(family->flags() | Qt::ItemIsAutoTristate);
    }
    (new QTreeWidgetItem(family, {qtText(benchmark.shownLabel())}))
        ->setData(0, keyRole, qtText(benchmark.key));
  }
  write(before);
}

void RouteFields::disableWhatIsLacking(const DeviceInfo& device, Shape shape) {
  const auto noImages = whyUnsupported(device, Memory::image, shape);
  memories_.box(Memory::image)->setEnabled(!noImages);
  lacking_->setText(noImages ? asSentence(*noImages) : QString());
  showRows();
  for (QTreeWidgetItem* row : rowsOf(picks_)) {
    const auto key = row->data(0, keyRole).toString().toStdString();
    const BenchmarkInfo& benchmark = *std::ranges::find(catalog_, key, &BenchmarkInfo::key);
    const auto reason = whyUnsupported(device, benchmark, {shape});
    row->setDisabled(reason.has_value());
    row->setToolTip(0, asRichText(key + ": " + reason.value_or(benchmark.sentence)));
  }
}

void RouteFields::read(Choices& choices) const {
  choices.experiment = experiment_->currentData().toString();
  choices.memories = memories_.ticked();
  choices.flags = flags_.ticked();
  choices.customKeys = catalog_.empty() ? wantedKeys_ : QStringList();
  for (const QTreeWidgetItem* row : rowsOf(picks_)) {
    if (row->checkState(0) == Qt::Checked)
      choices.customKeys.append(row->data(0, keyRole).toString());
  }
}

void RouteFields::write(const Choices& choices) {
  experiment_->setCurrentIndex(std::max(0, experiment_->findData(choices.experiment)));
  memories_.tick(choices.memories);
  flags_.tick(choices.flags);
  wantedKeys_ = choices.customKeys;
  for (QTreeWidgetItem* row : rowsOf(picks_)) {
    const bool wanted = wantedKeys_.contains(row->data(0, keyRole).toString());
    row->setCheckState(0, wanted ? Qt::Checked : Qt::Unchecked);
  }
}

}  // namespace clferry
