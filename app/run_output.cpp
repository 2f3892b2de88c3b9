#include "app/run_output.hpp"

#include <QFileInfo>

#include "app/output.hpp"
#include "core/run/empty_run.hpp"

namespace clferry {

RunOutput::RunOutput(const Word& path) : path_(path) {
  if (path) file_.emplace(QString::fromStdString(*path));
}

EventSink RunOutput::sink() {
  return [this](const Event& event) {
    if (file_) file_->append(event);
  };
}

std::vector<NamedRun> RunOutput::named(const Runs& runs) const {
  const QString name = QFileInfo(QString::fromStdString(path_.value_or(""))).completeBaseName();
  std::vector<NamedRun> all;
  for (const auto& run : runs) all.emplace_back(run, name.toStdString());
  nameRuns(all);
  return all;
}

void RunOutput::tellIfSpared() const {
  if (file_ && file_->waiting())
    printProblem("the run has no samples, so '" + path_.value() + "' is left as it was");
}

bool areEmpty(NamedRuns runs) {
  // That every case was wrong or unsupported is a result, and an older "ok" must not stand for it.
  return std::ranges::all_of(runs, [](const NamedRun& each) {
    return hasNoSamples(*each.run) && (each.run->stopped() || !each.run->finished());
  });
}

}  // namespace clferry
