#pragma once

#include "ui/program/trace_store.hpp"
#include "ui/session/page.hpp"

class QLabel;

namespace clferry {

struct ExampleScript;
class Headline;
class ProgramForm;
class SplitBar;
class TimelineView;
class TraceTabs;

/// Traces the user's program, and shows where its time goes and what each change would save.
class ProgramPage : public Page {
  Q_OBJECT

 public:
  explicit ProgramPage(Session& session);

  void run() override;
  /// The newest is shown, and compared with the one before it.
  void openFiles(const QStringList& paths) override;
  void saveSettings() const override;
  [[nodiscard]] QWidget* settings() const override;

 private:
  void addFileActions();
  void traceExample(const ExampleScript& example);
  [[nodiscard]] bool formHasTracedCommand() const;
  /// A trace may be someone else's, so its command runs only once the user has seen it.
  void offerCapture(const std::string& kernel, const std::vector<std::string>& launched);
  void tryFixes();
  void start(trace::Profiler& profiler, const trace::Boost& tried = {});
  /// `launched` are the kernels of the trace on show.
  void capture(const std::string& kernel, const std::vector<std::string>& launched);
  void showTrace();

  TraceStore store_;
  ProgramForm* form_;
  QLabel* title_;
  QWidget* examples_;
  SplitBar* bar_;
  Headline* verdict_;
  QLabel* notices_;
  TraceTabs* tabs_;
  TimelineView* timeline_;
  QWidget* details_;
};

}  // namespace clferry
