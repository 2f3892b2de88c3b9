#pragma once

#include <QWidget>

#include "ui/lessons/classroom.hpp"

class QLabel;
class QPushButton;
class QTabWidget;

namespace clferry {

class Banner;
class RunPage;

/// Lesson mode: the pages of one lesson in order, from its question to the page that is handed in.
class LessonWindow : public QWidget {
 public:
  explicit LessonWindow(const QString& worker);

  void openLesson(const QString& path) { room_.open(path); }

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  enum class Page : std::uint8_t {
    contents,
    question,
    prediction,
    run,
    verdicts,
    charts,
    explanation
  };

  void layOut();
  void wire();
  void turnTo(Page page);
  void updateSteps();
  /// Beside the buttons: the lesson's title, and any news.
  void showTitle(const QString& news);
  /// Full screen, with large text.
  void present(bool on);

  Classroom room_;
  QLabel* title_;
  Banner* banner_;
  QTabWidget* pages_;
  RunPage* run_;
  QPushButton* back_;
  QPushButton* next_;
  QPushButton* present_;
};

}  // namespace clferry
