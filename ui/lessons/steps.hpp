#pragma once

#include <QBoxLayout>

#include "ui/lessons/lesson_state.hpp"

class QLabel;
class QPushButton;
class QTextBrowser;

// The steps of a lesson. Each follows the state by itself.
namespace clferry {

QWidget* contentsStep(LessonState& state, const Session& session);
QWidget* questionStep(LessonState& state);
QWidget* predictionStep(LessonState& state);
QWidget* verdictsStep(LessonState& state, Session& session);
QWidget* chartsStep(LessonState& state, TaskQueue& tasks);
/// `tryAgain` is given the options that the lesson suggests.
QWidget* explanationStep(LessonState& state, const std::function<void(const QString&)>& tryAgain);

void askForLesson(QWidget* window, LessonState& state);

// What they are made of.

/// A step that scrolls, whose content is a column that is narrow enough to read.
struct ReadingStep {
  ReadingStep();

  QWidget* widget = nullptr;
  QVBoxLayout* column;
};

QLabel* headingLabel(const QString& objectName, const QString& text = {});
QPushButton* stepButton(const QString& objectName, const QString& text);

/// Shows markup from lesson_html.hpp in the palette's colours.
void showMarkup(QTextBrowser& browser, const std::string& markup);

}  // namespace clferry
