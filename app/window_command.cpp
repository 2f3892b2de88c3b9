#include <QApplication>
#include <QFileInfo>

#include "app/common_options.hpp"
#include "core/model/errors.hpp"
#include "core/supervisor/worker_process.hpp"
#include "ui/main_window.hpp"

namespace clferry {
namespace {

struct WindowCommand {
  Words runs;
};

/// A mistyped command would be taken for a file.
void checkCanOpen(const WindowCommand& command) {
  for (const std::string& path : command.runs) {
    if (!QFileInfo::exists(QString::fromStdString(path))) {
      throw InputError("'" + path + "' is neither a command nor a file; see 'clferry --help'");
    }
  }
}

Exit execute(const WindowCommand& command) {
  QStringList paths;
  for (const std::string& path : command.runs) paths.append(QString::fromStdString(path));
  MainWindow window(installedWorker());
  window.openRuns(paths);
  window.show();
  return QApplication::exec() == 0 ? Exit::ok : Exit::failed;
}

}  // namespace

Command declareWindow(CLI::App& app) {
  const auto command = std::make_shared<WindowCommand>();
  app.add_option("runs", command->runs, "Saved runs to open and compare in the window")
      ->type_name("RUN.jsonl");
  return {[command] { return execute(*command); },
          [command] {
            checkCanOpen(*command);
            return Screen::display;
          }};
}

}  // namespace clferry
