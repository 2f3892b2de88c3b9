#include "app/run_output.hpp"

#include <QFileInfo>

#include "app/output.hpp"
#include "core/model/empty_run.hpp"

namespace clferry {
namespace {

void tellOfSparing(const std::string& path) {
  printProblem("the run has no samples, so '" + path + "' is left as it was");
}

}  // namespace

RunOutput::RunOutput(const Word& path) : path_(path) {
  if (path) file_.emplace(QString::fromStdString(*path));
}

void RunOutput::follow(Supervisor& supervisor) {
  QObject::connect(&supervisor, &Supervisor::happened, [this](const Event& event) {
    try {
      if (file_) file_->append(event);
    } catch (const InputError& error) {
      failure_ = error;
    }
  });
}

void RunOutput::finish() const {
  if (failure_) throw InputError(*failure_);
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
