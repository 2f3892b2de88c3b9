#pragma once

#include "core/lessons/worksheet.hpp"
#include "ui/lessons/saved_progress.hpp"
#include "ui/session/session.hpp"

namespace clferry {

/// The open lesson and the student's way through it, with no widgets. It is kept between starts.
/// What goes wrong comes out as the task queue's `problem`.
class LessonState : public QObject {
  Q_OBJECT

 public:
  explicit LessonState(Session& session) : session_(&session) {}

  void open(const QString& path);
  /// Forgets the prediction, the runs and the answer of the open lesson.
  void startOver();
  void setWords(const QString& student, const QString& answer);
  void predict(std::size_t claim, Ruling ruling);
  /// Judges its run once that has ended. `changes` are those to the lesson's own options.
  void follow(const PlanRunner& runner, const OptionValues& changes);
  /// The text is kept between starts.
  void editKernel(const QString& text);
  /// Goes on to the verdicts without a run.
  void revealRecordings();

  [[nodiscard]] TaskQueue& tasks() const { return session_->tasks(); }
  /// Null until a lesson is open.
  [[nodiscard]] const Worksheet* sheet() const { return sheet_ ? &*sheet_ : nullptr; }
  /// Of a lesson whose students edit a kernel: its text, and why its last run failed, if it did.
  [[nodiscard]] QString kernelText() const;
  [[nodiscard]] const std::string& kernelFault() const { return kernelFault_; }
  /// Since the student's latest run.
  [[nodiscard]] bool kernelIsEdited() const;
  [[nodiscard]] bool running() const { return running_; }
  /// Whether figures have been shown. From then on the prediction stands.
  [[nodiscard]] bool predictionStands() const { return reached_ >= Reached::run; }
  [[nodiscard]] bool revealed() const { return reached_ == Reached::verdicts; }

 Q_SIGNALS:
  void opened();
  void started();
  /// The worksheet has verdicts to show.
  void judged();
  void kernelEdited();

 private:
  void reach(Reached reached);

  Session* session_;
  QString path_;
  std::optional<Worksheet> sheet_;
  std::string kernelFault_;
  bool running_ = false;
  Reached reached_ = Reached::prediction;
};

}  // namespace clferry
