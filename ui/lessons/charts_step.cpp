#include <QGridLayout>
#include <QMenu>
#include <QStackedWidget>

#include "core/base/wording.hpp"
#include "core/lessons/lesson_report.hpp"
#include "core/lessons/side_by_side.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/session/file_actions.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/snug_tab_bar.hpp"

namespace clferry {
namespace {

/// One of the lesson's charts for two runs side by side, or every run's table.
class ChartsStep final : public QWidget {
 public:
  explicit ChartsStep(LessonState& state) : state_(&state) {
    kinds_->setObjectName("lessonCharts");
    kinds_->setAccessibleName("Charts of the lesson");
    auto* pair = new QWidget;
    auto* grid = new QGridLayout(pair);
    grid->setContentsMargins(0, 4, 0, 0);
    for (const Side& side : sides_) {
      const int column = &side == sides_.data() ? 0 : 1;
      side.run->setAccessibleName(column == 0 ? "The run on the left" : "The run on the right");
      side.run->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
      scaleFont(*side.chart, 0.87);
      grid->addLayout(sideBySide({{side.run, 1}, exportButton(side)}), 0, column);
      grid->addWidget(side.chart, 1, column);
      grid->setColumnStretch(column, 1);
      connect(side.run, &QComboBox::activated, this, [this] { draw(); });
    }
    grid->addWidget(caveat_, 2, 0, 1, 2);
    grid->setRowStretch(1, 1);
    views_->addWidget(pair);
    scaleFont(*tables_, 0.78);
    views_->addWidget(tables_);
    setLayout(padded(stacked({kinds_, {views_, 1}}, 0)));
    setFocusProxy(kinds_);
    connect(&state, &LessonState::judged, this, [this] { fill(); });
    connect(kinds_, &QTabBar::currentChanged, this, [this] { draw(); });
  }

 private:
  struct Side {
    QComboBox* run = new QComboBox;
    ChartView* chart = new ChartView;
  };

  [[nodiscard]] const LessonRun& runOn(const Side& side) const {
    return state_->sheet()->runs.at(static_cast<std::size_t>(side.run->currentIndex()));
  }

  [[nodiscard]] const LessonChart& wanted() const {
    return state_->sheet()->lesson.charts.at(static_cast<std::size_t>(kinds_->currentIndex()));
  }

  [[nodiscard]] std::string labelOf(const std::string& caseName) const {
    for (const JudgedRun& judged : state_->sheet()->runs) {
      if (const auto named = judged.cases.find(caseName); named != judged.cases.end())
        return inQuotes(judged.results.cases.at(named->second).label);
    }
    return caseName;
  }

  QPushButton* exportButton(const Side& side) {
    QPushButton* button = pushButton("exportChart", "Export");
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (const QString format : {"CSV", "PNG", "SVG"}) {
      menu->addAction(format + "…", this, [this, &side, ending = '.' + format.toLower()] {
        askAndSave(window(), state_->tasks(), "Export the Chart",
                   qtText(state_->sheet()->lesson.name) + ending,
                   [ending, chart = runOn(side).chart(wanted())] {
                     return chartWriter(chart, kindByEnding(ending));
                   });
      });
    }
    return button;
  }

  void fill() {
    const Worksheet& sheet = *state_->sheet();
    const QSignalBlocker quiet(kinds_);
    while (kinds_->count() > 0) kinds_->removeTab(0);
    for (const LessonChart& chart : sheet.lesson.charts) {
      const QString about =
          chart.caseName.empty() ? "" : " of " + asMenuText(labelOf(chart.caseName));
      kinds_->addTab(asTitle(name(chart.kind)) + about);
    }
    kinds_->addTab("Tables");
    kinds_->updateGeometry();  // A hidden tab bar does not tell its layout that it has grown.
    int next = 0;
    for (const Side& side : sides_) {
      side.run->clear();
      for (const JudgedRun& judged : sheet.runs) side.run->addItem(qtText(judged.heading()));
      side.run->setCurrentIndex(std::min(next++, side.run->count() - 1));
    }
    draw();
  }

  void draw() {
    const Worksheet& sheet = *state_->sheet();
    const auto kind = static_cast<std::size_t>(kinds_->currentIndex());
    const bool tables = kind >= sheet.lesson.charts.size();
    views_->setCurrentIndex(tables ? 1 : 0);
    if (tables) {
      report::Document figures;
      for (const JudgedRun& judged : sheet.runs) figures.append(figuresOf(judged));
      tables_->showDocument(figures);
      return;
    }
    const auto [charts, caveat] = chartsOfBoth(wanted(), runOn(sides_[0]), runOn(sides_[1]));
    for (std::size_t i = 0; i < sides_.size(); ++i) sides_.at(i).chart->setChartData(charts.at(i));
    caveat_->setText(qtText(caveat));
  }

  LessonState* state_;
  QTabBar* kinds_ = new SnugTabBar;
  QStackedWidget* views_ = new QStackedWidget;
  std::array<Side, 2> sides_;
  QLabel* caveat_ = plainLabel("chartsCaveat");
  DocumentView* tables_ = new DocumentView("tables", "Tables");
};

}  // namespace

QWidget* chartsStep(LessonState& state) { return new ChartsStep(state); }

}  // namespace clferry
