#pragma once

#include <QWidget>
#include <memory>

#include "core/supervisor/advisor.hpp"
#include "core/supervisor/surveyor.hpp"
#include "ui/background/errands.hpp"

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
  void saveProgram(const QString& program);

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
  Errands errands_;
};

}  // namespace clferry
