#pragma once

#include <QWidget>

#include "core/trace/report.hpp"

class QPlainTextEdit;
class QStackedWidget;
class QTabBar;
class QToolButton;

namespace clferry {

class FindingCards;
class TotalsTable;

/// The findings, the tables and the program's output, one at a time. Its actions turn to them.
class TraceTabs : public QWidget {
  Q_OBJECT

 public:
  TraceTabs();

  /// `baseline` may be null. Findings wait until the trace is `complete`.
  void showReport(const trace::Report& report, const trace::Report* baseline, bool complete);
  void clearOutput();
  void addOutput(const QString& text);
  void turnToFindings();
  void turnToOutput();

 Q_SIGNALS:
  void callChosen(std::size_t call);
  void tuningWanted(const std::string& kernel, const std::vector<std::string>& launched);

 private:
  void add(const QString& title, QWidget* page);

  QTabBar* tabs_;
  QStackedWidget* pages_;
  FindingCards* findings_;
  TotalsTable* kernels_;
  TotalsTable* transfers_;
  TotalsTable* calls_;
  TotalsTable* changes_;
  QPlainTextEdit* output_;
  QToolButton* tune_;
  std::vector<std::string> kernelNames_;
};

}  // namespace clferry
