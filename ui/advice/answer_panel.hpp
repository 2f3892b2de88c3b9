#pragma once

#include <QWidget>
#include <optional>

#include "core/advice/code/code.hpp"

class QComboBox;
class QLabel;
class QSplitter;

namespace clferry {

class CodeView;
class Headline;
class TableView;

/// The verdict, the ranked routes, and the program of the chosen one.
class AnswerPanel : public QWidget {
  Q_OBJECT

 public:
  AnswerPanel();

  void showAnswer(advice::Answer answer);
  /// In place of an answer.
  void showMessage(const QString& title, const QString& text);
  /// Marks the verdict, if there is one. Its routes and programs stay, under their own title.
  void markOutOfDate();
  /// For a menu. It is enabled while a program is on show.
  [[nodiscard]] QAction* saveAction() const { return save_; }
  /// Of the chosen route. Throws InputError.
  [[nodiscard]] std::string codeIn(advice::CodeForm form) const;

 Q_SIGNALS:
  void saveAsked(const QString& fileName);

 private:
  QWidget* programPane();
  void showDetails(bool shown);
  void showProgram();

  std::optional<advice::Answer> answer_;
  QLabel* title_;
  Headline* verdict_;
  QLabel* reasons_;
  QSplitter* details_ = nullptr;
  TableView* routes_;
  QLabel* notes_;
  QLabel* programTitle_;
  QComboBox* form_;
  CodeView* code_;
  QAction* save_;
};

}  // namespace clferry
