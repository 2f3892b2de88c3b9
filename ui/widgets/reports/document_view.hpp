#pragma once

#include <QTextBrowser>

#include "core/report/document.hpp"

namespace clferry {

/// Shows a report, such as a page's findings.
class DocumentView : public QTextBrowser {
  Q_OBJECT

 public:
  DocumentView(const QString& objectName, const QString& title);

  /// It keeps its place, and any selection if nothing has changed.
  void showDocument(const report::Document& document);
  void showMessage(std::string text);
  /// Scrolls to the first finding at that line.
  void showFindingAt(std::size_t line);

 Q_SIGNALS:
  /// By a finding's links.
  void subjectChosen(std::size_t subject);
  void lineChosen(std::size_t line);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void layOut();

  QString markup_;
};

}  // namespace clferry
