#pragma once

#include <memory>

#include "core/trace/report.hpp"
#include "ui/widgets/tabs.hpp"

class QPlainTextEdit;
class QToolButton;

namespace clferry {

class DocumentView;
class LinesView;
class TableView;
struct OpenTrace;

/// The findings, the lines, the tables and the program's output, one at a time. Its actions turn to
/// them.
class TraceTabs : public Tabs {
  Q_OBJECT

 public:
  TraceTabs();

  /// `baseline` may be null. Findings wait until the trace is `complete`.
  void showReport(const trace::Report& report, const trace::Report* baseline, bool complete);
  /// It may be null.
  void showLines(std::shared_ptr<const OpenTrace> shown, bool complete);
  /// Turns to the line that made the call, if that is the user's own.
  void showLineOf(std::size_t call);
  void clearOutput();
  void addOutput(const QString& text);
  void turnToFindings();
  void turnToOutput();

 Q_SIGNALS:
  void callChosen(std::size_t call);
  /// The longest stretch of a line that makes no call.
  void spanChosen(clferry::trace::Span span);
  void tuningWanted(const std::string& kernel, const std::vector<std::string>& launched);

 private:
  void turnToLine(std::size_t line);
  void pointAtLine(std::size_t line);

  DocumentView* findings_;
  LinesView* lines_;
  TableView* kernels_;
  TableView* transfers_;
  TableView* calls_;
  TableView* changes_;
  QPlainTextEdit* output_;
  QToolButton* tune_;
  std::vector<std::string> kernelNames_;
  std::shared_ptr<const OpenTrace> shown_;
};

}  // namespace clferry
