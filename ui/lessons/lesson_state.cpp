#include "ui/lessons/lesson_state.hpp"

#include <QSettings>

#include "core/analysis/results/result_text.hpp"
#include "core/lessons/lesson_file.hpp"

namespace clferry {
namespace {

QString kernelKey(const Lesson& lesson) {
  return "lessonKernels/" + QString::fromStdString(lesson.name);
}

}  // namespace

void LessonState::open(const QString& path) {
  tasks().attempt([&] {
    if (running()) throw InputError("a lesson's run is going on; stop it before you open another");
    Worksheet sheet = openWorksheet(path);
    if (!session_->catalog().empty()) checkCases(sheet.lesson, session_->catalog());
    sheet.predictions.resize(sheet.lesson.claims.size());
    sheet_ = std::move(sheet);
    path_ = path;
    if (sheet_->lesson.kernel) editKernel(kernelText());
    kernelFault_.clear();
    reached_ = Reached::prediction;
    Q_EMIT tasks().problemsOutdated();
    tasks().attempt([&] { reached_ = restoreProgress(path, *sheet_); });
    Q_EMIT opened();
    if (revealed()) Q_EMIT judged();
  });
}

void LessonState::startOver() {
  if (!sheet_ || running()) return;
  forgetProgress(path_);
  open(QString(path_));
}

void LessonState::reach(Reached reached) {
  reached_ = std::max(reached_, reached);
  saveProgress(path_, sheet_.value(), reached_);
}

void LessonState::setWords(const QString& student, const QString& answer) {
  if (!sheet_) return;
  sheet_->student = student.trimmed().toStdString();
  sheet_->answer = answer.toStdString();
  reach(reached_);
}

void LessonState::predict(std::size_t claim, Ruling ruling) {
  if (!predictionStands()) sheet_.value().predictions.at(claim) = ruling;
  reach(reached_);
}

QString LessonState::kernelText() const {
  const Lesson& lesson = sheet_.value().lesson;
  return lesson.kernel ? QSettings()
                             .value(kernelKey(lesson), user::textOf(lesson.kernel->sourcePath))
                             .toString()
                       : QString();
}

void LessonState::editKernel(const QString& text) {
  if (!sheet_ || !sheet_->lesson.kernel) return;
  user::KernelFile& kernel = *sheet_->lesson.kernel;
  QSettings().setValue(kernelKey(sheet_->lesson), text);
  tasks().attempt([&] {
    kernel.description.source = user::sourceOf(kernel.sourcePath, {{kernel.sourcePath, text}});
  });
  Q_EMIT kernelEdited();
}

bool LessonState::kernelIsEdited() const {
  const auto& runs = sheet_.value().runs;
  const auto live = std::ranges::count(runs, Origin::live, &JudgedRun::origin);
  if (live == 0 || !sheet_->lesson.kernel) return false;
  const auto& ran = std::next(runs.begin(), live - 1)->run->plan().kernel;
  return ran && ran->source != sheet_->lesson.kernel->description.source;
}

void LessonState::follow(const PlanRunner& runner, const OptionValues& changes) {
  connect(&runner, &PlanRunner::finished, this, [this, &runner, changes] {
    JudgedRun latest(sheet_.value().lesson, Origin::live, runner.runs().back(), changes);
    kernelFault_.clear();
    for (const Result& result : latest.results.cases) {
      if (result.spec.configuration && result.outcome != Outcome::cancelled)
        kernelFault_ = result.reason;
    }
    if (const auto failures = failuresOf(latest.results); !failures.empty() && kernelFault_.empty())
      tasks().report(failures);
    sheet_->add(std::move(latest));
    running_ = false;
    reach(Reached::verdicts);
    tasks().attempt([&] { saveLiveRuns(path_, *sheet_); });
    Q_EMIT judged();
  });
  running_ = true;
  reach(Reached::run);
  Q_EMIT started();
}

void LessonState::revealRecordings() {
  reach(Reached::verdicts);
  Q_EMIT judged();
}

}  // namespace clferry
