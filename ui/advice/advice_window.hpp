#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "core/supervisor/advisor.hpp"
#include "core/supervisor/surveyor.hpp"

class QFileDialog;
class QLabel;
class QProgressBar;
class QPushButton;

namespace clferry {

class AnswerPanel;
class Banner;
class QuestionForm;

/// Asks which route suits a frame, measures, and answers with a program. Closing it stops it.
class AdviceWindow : public QWidget {
  Q_OBJECT

 public:
  explicit AdviceWindow(QString worker);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOut();
  void surveyDevices();
  void start();
  void stop();
  void runNextHeat();
  void showState();
  void askForImage();
  void askToSave(const QString& program);
  QFileDialog* fileDialog(const QString& title, const QString& filter,
                          const std::function<void(const QString&)>& use);
  /// A failure goes to the banner.
  void attempt(const std::function<void()>& action);

  QString worker_;
  Catalog catalog_;
  std::unique_ptr<Surveyor> surveyor_;
  std::unique_ptr<Advisor> advisor_;  ///< Null unless it is measuring.
  QuestionForm* form_;
  QPushButton* button_;
  QProgressBar* bar_;
  QLabel* status_;
  Banner* banner_;
  AnswerPanel* answer_;
};

}  // namespace clferry
