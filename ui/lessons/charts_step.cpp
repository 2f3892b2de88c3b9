#include <QBuffer>
#include <QComboBox>
#include <QGridLayout>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QTextBrowser>

#include "core/files/csv/csv_tables.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {
namespace {

/// One of the lesson's charts for two trials side by side, or every trial's table.
class ChartsStep final : public QWidget {
 public:
  ChartsStep(LessonState& state, TaskQueue& tasks) : state_(&state), tasks_(&tasks) {
    kinds_->setObjectName("lessonCharts");
    kinds_->setAccessibleName("Charts of the lesson");
    tables_->setAccessibleName("Tables");
    tables_->setObjectName("tables");
    auto* pair = new QWidget;
    auto* grid = new QGridLayout(pair);
    grid->setContentsMargins(0, 4, 0, 0);
    for (const Side& side : sides_) {
      const int column = &side == sides_.data() ? 0 : 1;
      side.trial->setAccessibleName(column == 0 ? "The run on the left" : "The run on the right");
      side.trial->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
      scaleFont(*side.chart, 0.87);
      auto* top = new QHBoxLayout;
      top->addWidget(side.trial, 1);
      top->addWidget(exportButton(side));
      grid->addLayout(top, 0, column);
      grid->addWidget(side.chart, 1, column);
      grid->setColumnStretch(column, 1);
      connect(side.trial, &QComboBox::activated, this, [this] { draw(); });
    }
    views_->addWidget(pair);
    views_->addWidget(tables_);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(0);
    layout->addWidget(kinds_);
    layout->addWidget(views_, 1);
    setFocusProxy(kinds_);
    connect(&state, &LessonState::judged, this, [this] { fill(); });
    connect(kinds_, &QTabBar::currentChanged, this, [this] { draw(); });
  }

 private:
  struct Side {
    QComboBox* trial = new QComboBox;
    ChartView* chart = new ChartView;
  };

  [[nodiscard]] ChartData chartOn(const Side& side) const {
    const Worksheet& sheet = *state_->sheet();
    return sheet.trials.at(static_cast<std::size_t>(side.trial->currentIndex()))
        .chart(sheet.lesson.charts.at(static_cast<std::size_t>(kinds_->currentIndex())));
  }

  QPushButton* exportButton(const Side& side) {
    using Writer = std::function<void(QIODevice&, const ChartData&)>;
    const std::map<QString, Writer> writers{
        {"CSV", writeChartCsv},
        {"PNG", [](QIODevice& out, const ChartData& chart) { writeChartPng(out, chart); }},
        {"SVG", [](QIODevice& out, const ChartData& chart) { writeChartSvg(out, chart); }}};
    QPushButton* button = stepButton("exportChart", "Export");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (const auto& [format, writer] : writers) {
      menu->addAction(format + "…", this, [this, &side, ending = format.toLower(), write = writer] {
        const auto save = [this, write, ending, chart = chartOn(side)](const QString& path) {
          QBuffer drawn;  // Charts are drawn on the window's thread.
          drawn.open(QIODevice::WriteOnly);
          write(drawn, chart);
          tasks_->save(path, kindByEnding('.' + ending),
                       [bytes = drawn.data()](QIODevice& out) { out.write(bytes); });
        };
        askToSave(window(), "Export the Chart", qtText(state_->sheet()->lesson.name) + "." + ending,
                  save);
      });
    }
    return button;
  }

  void fill() {
    const Worksheet& sheet = *state_->sheet();
    const QSignalBlocker quiet(kinds_);
    while (kinds_->count() > 0) kinds_->removeTab(0);
    for (const LessonChart& chart : sheet.lesson.charts) {
      const QString about = chart.caseName.empty() ? "" : " of " + asMenuText(chart.caseName);
      kinds_->addTab(asTitle(name(chart.kind)) + about);
    }
    kinds_->addTab("Tables");
    kinds_->updateGeometry();  // A hidden tab bar does not tell its layout that it has grown.
    int next = 0;
    for (const Side& side : sides_) {
      side.trial->clear();
      for (const Trial& trial : sheet.trials)
        side.trial->addItem(qtText(trial.heading() + ": " + trial.provenance()));
      side.trial->setCurrentIndex(std::min(next++, side.trial->count() - 1));
    }
    draw();
  }

  void draw() {
    const Worksheet& sheet = *state_->sheet();
    const auto kind = static_cast<std::size_t>(kinds_->currentIndex());
    const bool tables = kind >= sheet.lesson.charts.size();
    views_->setCurrentIndex(tables ? 1 : 0);
    if (tables) {
      std::string markup;
      for (const Trial& trial : sheet.trials) markup += resultsHtml(trial);
      showMarkup(*tables_, markup);
      return;
    }
    for (const Side& side : sides_) side.chart->setChartData(chartOn(side));
  }

  LessonState* state_;
  TaskQueue* tasks_;
  QTabBar* kinds_ = new SnugTabBar;
  QStackedWidget* views_ = new QStackedWidget;
  std::array<Side, 2> sides_;
  QTextBrowser* tables_ = new QTextBrowser;
};

}  // namespace

QWidget* chartsStep(LessonState& state, TaskQueue& tasks) { return new ChartsStep(state, tasks); }

}  // namespace clferry
