#include "app/run_output.hpp"

#include <QFileInfo>

#include "app/output.hpp"
#include "core/run/empty_run.hpp"

namespace clferry {
namespace {

void tellOfSparing(const std::string& path) {
  printProblem("the run has no samples, so '" + path + "' is left as it was");
}

}  // namespace

RunOutput::RunOutput(const Word& path) : path_(path) {
  if (path) file_.emplace(QString::fromStdString(*path));
}

EventSink RunOutput::sink() {
  return [this](const Event& event) {
    if (file_) file_->append(event);
  };
}

void RunOutput::tellIfSpared() const {
  if (file_ && file_->waiting()) tellOfSparing(path_.value());
}

bool isDue(const Word& output, const Run& run) {
  if (!output) return false;
  const bool spared =
      stoppedEmpty(run) && output != "-" && QFileInfo(QString::fromStdString(*output)).size() > 0;
  if (spared) tellOfSparing(*output);
  return !spared;
}

}  // namespace clferry
