#pragma once

#include <QWidget>

#include "ui/window/page_stack.hpp"

class QLabel;
class QProgressBar;
class QPushButton;

namespace clferry {

/// The button that runs the page on show, and the progress under it. While any page measures, it is
/// that measurement's Stop.
class RunControls : public QWidget {
 public:
  RunControls(Session& session, const PageStack& pages);

  void refresh();

  // F5 and Escape, for a menu.
  [[nodiscard]] QAction* runAction() const { return run_; }
  [[nodiscard]] QAction* stopAction() const { return stop_; }

 private:
  [[nodiscard]] QString status() const;

  const Session* session_;
  const PageStack* pages_;
  QPushButton* button_;
  QProgressBar* bar_;
  QLabel* status_;
  QAction* run_;
  QAction* stop_;
  JobProgress progress_;
};

}  // namespace clferry
