#pragma once

#include "ui/lessons/lesson_state.hpp"
#include "ui/session/page.hpp"
#include "ui/widgets/fields.hpp"

// The steps of a lesson. Each follows the state by itself.
namespace clferry {

QWidget* contentsStep(LessonState& state, const Session& session, QAction* gather);
QWidget* questionStep(LessonState& state);
QWidget* predictionStep(LessonState& state);
QWidget* verdictsStep(LessonState& state, Session& session);
QWidget* chartsStep(LessonState& state);
/// It adds the hand-in to the page's exports.
QWidget* explanationStep(LessonState& state, Page& page, const std::function<void()>& tryAgain);

void askForLesson(QWidget* window, LessonState& state);

// What they are made of.

/// A step that scrolls, whose content is a column that is narrow enough to read.
QWidget* readingStep(std::initializer_list<Placed> parts);

QLabel* headingLabel(const QString& objectName, const QString& text = {});

}  // namespace clferry
