#pragma once

#include <QWidget>
#include <memory>

#include "ui/program/open_trace.hpp"

class QLabel;

namespace clferry {

class TableView;

/// The lines that take most time, beside the source of the chosen one. A line is a place in
/// `Report::lines`.
class LinesView : public QWidget {
  Q_OBJECT

 public:
  LinesView();

  /// It may be null.
  void showTrace(std::shared_ptr<const OpenTrace> shown, bool complete);
  /// As the program's choice, which is not signalled.
  void showLine(std::size_t line);

 Q_SIGNALS:
  void lineChosen(std::size_t line);
  void findingWanted(std::size_t line);

 private:
  void showFile(const std::string& file);
  void askForFinding();

  TableView* largest_;
  QLabel* title_;
  TableView* source_;
  std::shared_ptr<const OpenTrace> shown_;
  bool complete_ = false;  ///< Only then does the trace have its sources' hashes.
  std::optional<std::string> file_;
};

}  // namespace clferry
