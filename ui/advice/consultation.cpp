#include "ui/advice/consultation.hpp"

#include "core/files/program_file.hpp"
#include "core/model/advice/advice_text.hpp"
#include "ui/labels.hpp"

namespace clferry {

void Consultation::start(const advice::Question& question, const DeviceInfo& device,
                         const Frame& image) {
  if (advisor_) return;
  advisor_ =
      std::make_unique<Advisor>(survey_.worker(), question, survey_.catalog(), device, image);
  connect(advisor_.get(), &Advisor::progressed, this, &Consultation::tellProgress);
  Q_EMIT runningChanged(true);
  runNextHeat();
}

void Consultation::stop() {
  if (advisor_) advisor_->stop();
}

void Consultation::runNextHeat() {
  Supervisor* heat = nullptr;
  errands_.attempt([&] { heat = advisor_->nextHeat(); });
  if (heat != nullptr) {
    connect(heat, &Supervisor::finished, this, &Consultation::runNextHeat, Qt::QueuedConnection);
    heat->start();
    return tellProgress();
  }
  const advice::Answer answer = std::exchange(advisor_, nullptr)->answer();
  for (const std::string& text : advice::problemsOf(answer)) Q_EMIT errands_.problem(qtText(text));
  Q_EMIT progressed(0, {});
  Q_EMIT runningChanged(false);
  Q_EMIT answered(answer);
}

void Consultation::tellProgress() {
  Q_EMIT progressed(advisor_->fraction(), qtText(advisor_->status()));
}

void Consultation::saveProgram(const QString& path, const QString& program) {
  errands_.attempt([&] {
    checkProgramName(path);
    errands_.save(path, [text = program.toUtf8()](QIODevice& out) { out.write(text); });
  });
}

}  // namespace clferry
