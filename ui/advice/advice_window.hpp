#pragma once

#include <QWidget>

#include "ui/advice/consultation.hpp"

namespace clferry {

class AnswerPanel;
class Banner;
class ImageOpener;
class QuestionForm;
class RunControls;

/// Asks which route suits a frame, measures, and answers with a program. Closing it stops it.
class AdviceWindow : public QWidget {
  Q_OBJECT

 public:
  explicit AdviceWindow(QString worker);

  void useImage(const QString& path, const Frame& image);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOut();
  void wire();
  void start();

  Consultation consultation_;
  QuestionForm* form_;
  RunControls* controls_;
  Banner* banner_;
  AnswerPanel* answer_;
  ImageOpener* opener_;
};

}  // namespace clferry
