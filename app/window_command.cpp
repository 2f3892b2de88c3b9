#include <QApplication>
#include <QFileInfo>

#include "app/common_options.hpp"
#include "core/base/errors.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/storage/run_file.hpp"
#include "ui/window/main_window.hpp"

namespace clferry {
namespace {

struct WindowCommand {
  Words runs;
  QStringList files;
};

/// A folder stands for the run files in and under it, as when it is dropped on the window.
QStringList filesOf(const WindowCommand& command) {
  QStringList files;
  for (const std::string& word : command.runs) {
    const QString path = QString::fromStdString(word);
    // A mistyped command would be taken for a file.
    if (!QFileInfo::exists(path)) {
      throw InputError("'" + word + "' is neither a command nor a file; see 'clferry --help'");
    }
    const QStringList found = QFileInfo(path).isDir() ? runFilesUnder(path) : QStringList{path};
    if (found.isEmpty()) {
      throw InputError("the folder '" + word +
                       "' holds no .jsonl file; name a saved run, or its folder");
    }
    files.append(found);
  }
  return files;
}

Exit execute(const WindowCommand& command) {
  MainWindow window(installedWorker());
  window.openFiles(command.files);
  window.show();
  return QApplication::exec() == 0 ? Exit::ok : Exit::failed;
}

}  // namespace

Command declareWindow(CLI::App& app) {
  const auto command = std::make_shared<WindowCommand>();
  app.add_option("runs", command->runs,
                 "Saved runs, folders of them, traces or a kernel, to open in the window")
      ->type_name("RUN.jsonl");
  return {[command] { return execute(*command); },
          [command] {
            command->files = filesOf(*command);
            return Screen::display;
          }};
}

}  // namespace clferry
