#include "ui/lessons/classroom.hpp"

#include "core/files/lessons/lesson_file.hpp"
#include "core/model/results/result_text.hpp"
#include "core/system/host.hpp"
#include "ui/labels.hpp"
#include "ui/lessons/lesson_html.hpp"

namespace clferry {

Classroom::Classroom(QString worker) : survey_(std::move(worker)) {
  redraw_.setInterval(std::chrono::milliseconds(300));
  connect(&redraw_, &QTimer::timeout, this, [this] { Q_EMIT progressed(*supervisor_->run()); });
}

void Classroom::open(const QString& path) {
  if (running()) return;
  errands_.attempt([&] {
    Worksheet sheet = openWorksheet(path);
    if (!survey_.catalog().empty()) checkCases(sheet.lesson, survey_.catalog());
    sheet.predictions.resize(sheet.lesson.claims.size());
    sheet_ = std::move(sheet);
    predictionStands_ = revealed_ = false;
    Q_EMIT opened();
  });
}

void Classroom::predict(std::size_t claim, Ruling ruling) {
  if (!predictionStands_) sheet_.value().predictions.at(claim) = ruling;
}

void Classroom::start(const DeviceInfo& device, Scale scale, const QString& changes) {
  if (running()) return;
  errands_.attempt([&] {
    const Lesson& lesson = sheet_.value().lesson;
    OptionValues options = parseOptions(changes.toStdString());
    if (scale == Scale::full)
      options.insert(lesson.optionsInFull.begin(), lesson.optionsInFull.end());
    supervisor_ =
        std::make_unique<Supervisor>(survey_.worker(),
                                     planFor(lesson, options, survey_.catalog(),
                                             survey_.inventory(), device, thisMachine().memory),
                                     Frame(), Supervisor::Pictures::previews);
    connect(
        supervisor_.get(), &Supervisor::finished, this, [this, options] { finish(options); },
        Qt::QueuedConnection);
    predictionStands_ = true;
    Q_EMIT runningChanged(true);
    supervisor_->start();
    redraw_.start();
  });
}

void Classroom::stop() {
  if (running()) supervisor_->stop();
}

void Classroom::finish(const OptionValues& changes) {
  redraw_.stop();
  Trial trial(sheet_.value().lesson, Origin::live, supervisor_->run(), changes);
  supervisor_.reset();
  Q_EMIT progressed(*trial.run);
  if (const auto failures = failuresOf(trial.results); !failures.empty())
    Q_EMIT errands_.problem(asSentence(failures));
  sheet_->add(std::move(trial));
  revealed_ = true;
  Q_EMIT runningChanged(false);
  Q_EMIT judged();
}

void Classroom::revealRecordings() {
  predictionStands_ = revealed_ = true;
  Q_EMIT judged();
}

void Classroom::exportPage(const QString& path, const QString& student) {
  sheet_.value().student = student.trimmed().toStdString();
  errands_.attempt([&] {
    errands_.save(path, [page = QByteArray::fromStdString(worksheetPage(*sheet_))](QIODevice& out) {
      out.write(page);
    });
  });
}

void Classroom::copyLesson(const QString& lesson, const QString& path) {
  errands_.save(path, [lesson](QIODevice& out) { out.write(lessonText(lesson)); });
}

}  // namespace clferry
