#pragma once

#include <QTextBrowser>

#include "core/trace/report.hpp"

namespace clferry {

/// Each finding with its cause, its place and what to do; then the trial.
class FindingCards : public QTextBrowser {
  Q_OBJECT

 public:
  FindingCards();
  void showReport(const trace::Report& report);
  void showMessage(const QString& text);

 Q_SIGNALS:
  void callChosen(std::size_t call);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void showCards();

  QString markup_;
};

}  // namespace clferry
