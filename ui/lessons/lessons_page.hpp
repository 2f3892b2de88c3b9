#pragma once

#include "ui/lessons/lesson_state.hpp"
#include "ui/session/page.hpp"

class QLabel;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace clferry {

class ChartView;
class ClassView;
class LessonForm;

/// The steps of one lesson in order, from its question to the page that is handed in. Only the step
/// that measures shows the settings.
class LessonsPage : public Page {
  Q_OBJECT

 public:
  explicit LessonsPage(Session& session);

  void run() override;
  /// A lesson, or a folder of hand-ins.
  [[nodiscard]] bool opens(const QString& path) const override;
  void openFiles(const QStringList& paths) override;
  void gatherClass(const QString& folder);
  void step(int by) override;
  [[nodiscard]] QWidget* settings() const override;
  [[nodiscard]] bool showsSettings() const override;
  [[nodiscard]] QWidget* header() const override;

 private:
  enum class Stage : std::uint8_t {
    contents,
    question,
    prediction,
    run,
    verdicts,
    charts,
    explanation,
    gathered
  };

  void start(PlanRunner& runner);
  void addSteps(QAction* gather);
  QLayout* makeFoot();
  void turnTo(Stage stage);
  void showStep();
  void updateSteps();
  void askToStartOver();
  /// Clears the chart, and shows what the next run is for, if anything is said.
  void awaitRun(const QString& task);
  void showRun(const LessonRun& shown);
  /// Beside the buttons: the lesson's title, and any news.
  void showTitle(const QString& news);

  LessonState state_;
  LessonForm* form_;
  QTabBar* tabs_;
  QStackedWidget* steps_;
  ChartView* chart_;
  QLabel* task_;
  ClassView* class_ = nullptr;
  QLabel* title_;
  QPushButton* startOver_;
  QPushButton* back_;
  QPushButton* next_;
};

}  // namespace clferry
