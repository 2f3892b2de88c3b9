#pragma once

#include <QBoxLayout>

#include "ui/lessons/classroom.hpp"

class QLabel;
class QPushButton;
class QTextBrowser;

// The pages of the lesson window. Each follows the classroom by itself.
namespace clferry {

QWidget* contentsPage(Classroom& room);
QWidget* questionPage(Classroom& room);
QWidget* predictionPage(Classroom& room);
QWidget* verdictsPage(Classroom& room);
QWidget* chartsPage(Classroom& room);
/// `tryAgain` is given the options that the lesson suggests.
QWidget* explanationPage(Classroom& room, const std::function<void(const QString&)>& tryAgain);

// What they are made of.

/// A page that scrolls, whose content is a column that is narrow enough to read.
struct ReadingPage {
  ReadingPage();

  QWidget* widget = nullptr;
  QVBoxLayout* column;
};

QLabel* headingLabel(const QString& objectName, const QString& text = {});
QPushButton* pageButton(const QString& objectName, const QString& text);

/// Shows markup from lesson_html.hpp in the palette's colours.
void showMarkup(QTextBrowser& browser, const std::string& markup);

}  // namespace clferry
