#include "core/trace/traced_program.hpp"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>
#include <QThread>
#include <QTimer>
#include <system_error>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/users_process.hpp"
#include "core/base/wording.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/storage/privacy.hpp"
#include "core/trace/launching/captured_output.hpp"
#include "core/trace/launching/loader.hpp"
#include "core/trace/launching/new_trace.hpp"
#include "core/trace/layer/tuning_files.hpp"
#include "core/trace/sampling/sampler.hpp"

namespace clferry::trace {
namespace {

QString programFileOf(const Launch& launch) {
  const QString word = QString::fromStdString(launch.command.front());
  return word.contains('/') ? QDir(launch.folder).absoluteFilePath(word)
                            : QStandardPaths::findExecutable(word);
}

InputError startError(const Launch& launch, std::error_code error) {
  const QString word = QString::fromStdString(launch.command.front());
  const QFileInfo file(QDir(launch.folder).filePath(word));
  std::string cause = error.message() + "; check that it runs from a shell";
  if (error == std::errc::no_such_file_or_directory) {
    if (QFileInfo::exists(programFileOf(launch))) {
      cause =
          "its interpreter is missing; check its first line, or the system that it was built for";
    } else if (word.contains('/')) {
      cause = "there is no such file; check the name";
    } else {
      cause = file.isFile() ? "it is not in PATH; write './" + word.toStdString() + "'"
                            : "there is no such program in PATH; check the name";
    }
  } else if (error == std::errc::permission_denied) {
    cause = file.isDir() ? "it is a folder; name a program"
                         : "it may not be run; make it executable, or put its interpreter first";
  }
  return InputError{fmt::format("cannot start '{}': {}", word.toStdString(), cause)};
}

Environment layeredEnvironment(const Launch& launch) {
  const QString layer = QFileInfo(installedWorker()).dir().filePath("libclferry-layer.so");
  if (!QFileInfo::exists(layer)) {
    throw InputError("the layer '" + layer.toStdString() + "' is missing; install clferry again");
  }
  if (layer.contains(':')) {
    throw InputError("a loader cannot take the layer '" + layer.toStdString() +
                     "'; move clferry to a folder with no colon in its path");
  }
  Environment environment = inheritance().environment;
  for (const auto& [name, value] : launch.variables) environment[name] = value;
  // The last layer is the nearest to the program.
  std::string& layers = environment["OPENCL_LAYERS"];
  layers += (layers.empty() ? "" : ":") + layer.toStdString();
  environment[format::layersVariable] = layers;
  environment[format::fileVariable] = launch.traceFile.toStdString();
  for (const char* own : {format::fixesVariable, format::forceVariable}) environment.erase(own);
  if (!launch.boost.fixes.empty()) environment[format::fixesVariable] = nameOf(launch.boost.fixes);
  if (launch.boost.forced) environment[format::forceVariable] = "1";
  if (launch.boost.fixes.contains(Fix::tuned))
    environment[tuning::folderVariable] = launch.boost.tunedFolder;
  if (!launch.folder.isEmpty())
    environment["PWD"] = QDir(launch.folder).absolutePath().toStdString();
  return environment;
}

}  // namespace

struct TracedProgram::State {
  QString file;
  std::string likelyCauses;
  std::string leftRunning;
  std::optional<CapturedOutput> output;
  std::optional<UsersProcess> process;
  std::optional<Sampler> sampler;
  Samples samples;
  std::unique_ptr<QThread> waiter;
  QTimer outputTimer;
  int status = 0;

  /// On a thread of its own, so that a busy window delays no clock.
  void awaitEnd() {
    status = process->wait();
    try {
      endTrace(file, status);
      if (sampler) samples = sampler->finish();
      addChunks(file, std::exchange(samples.chunks, {}));
    } catch (const InputError&) {  // NOLINT(bugprone-empty-catch)
      // Whoever reads the file learns what is wrong with it.
    }
    sampler.reset();
    const auto left = programsWithVariable(format::fileVariable, file.toStdString());
    if (left.empty()) return;
    leftRunning = fmt::format(
        "The program ended while {} that it had started was still running, and recording ends with "
        "the program. Start it so that it stays in the foreground.",
        inQuotes(left.front()));
    likelyCauses = leftRunning;
  }
};

TracedProgram::TracedProgram(Launch launch) : state_(std::make_unique<State>()) {
  if (launch.command.empty() || launch.command.front().empty())
    throw InputError("there is no program to start; name one");
  if (!QDir(launch.folder).exists()) {
    throw InputError("there is no folder '" + launch.folder.toStdString() +
                     "' to start the program in; choose another");
  }
  State& state = *state_;
  state.file = launch.traceFile = tracePathOf(launch.traceFile);

  UsersProcess::Start start;
  start.command = launch.command;
  start.environment = layeredEnvironment(launch);
  start.folder = launch.folder.toStdString();
  start.readsInput = launch.streams == Launch::Streams::shared;
  if (launch.streams == Launch::Streams::captured)
    start.output = state.output.emplace().descriptor();
  state.likelyCauses = provideLoader(programFileOf(launch), start.environment);
  createTrace(state.file, launch.detail, launch.limit);
  try {
    saveNotes(state.file, {withoutMedicalNames(launch.command, launch.folder)});
    state.process.emplace(std::move(start));
  } catch (const std::system_error& error) {
    QFile::remove(state.file);
    throw startError(launch, error.code());
  }
  if (launch.detail != format::Detail::counts)
    state.sampler.emplace(state.process->id(), state.file);

  const auto passOnOutput = [this] {
    const QString text = state_->output ? state_->output->take() : QString();
    if (!text.isEmpty()) Q_EMIT printed(text);
  };
  connect(&state.outputTimer, &QTimer::timeout, this, passOnOutput);
  if (state.output) state.outputTimer.start(50);
  state.waiter.reset(QThread::create([&state] { state.awaitEnd(); }));
  connect(state.waiter.get(), &QThread::finished, this, [this, passOnOutput] {
    state_->outputTimer.stop();
    passOnOutput();
    Q_EMIT finished(state_->status);
  });
  state.waiter->start();
}

TracedProgram::~TracedProgram() {
  state_->process->send(SIGKILL);
  state_->waiter->wait();
}

void TracedProgram::stop() {
  state_->process->send(SIGTERM);
  QTimer::singleShot(std::chrono::seconds(2), this, [this] { state_->process->send(SIGKILL); });
}

const std::string& TracedProgram::likelyCauses() const { return state_->likelyCauses; }

const std::string& TracedProgram::leftRunning() const { return state_->leftRunning; }

const std::vector<std::string>& TracedProgram::samplersNotices() const {
  return state_->samples.notices;
}

}  // namespace clferry::trace
