#include <QApplication>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "app/command.hpp"
#include "app/output.hpp"
#include "core/base/errors.hpp"
#include "core/base/system/inheritance.hpp"
#include "core/base/system/pauses.hpp"
#include "core/base/system/process.hpp"
#include "core/base/system/terminal.hpp"
#include "core/storage/guard.hpp"

namespace clferry {
namespace {

std::unique_ptr<QCoreApplication> applicationFor(Screen screen, int& argc, char** argv) {
  if (screen == Screen::none) return std::make_unique<QCoreApplication>(argc, argv);
  // Qt would abort without one.
  if (screen == Screen::display &&
      std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                          qEnvironmentVariableIsEmpty)) {
    throw InputError("there is no display for the window; 'clferry run' needs none");
  }
  if (screen == Screen::offscreen) qputenv("QT_QPA_PLATFORM", "offscreen");
  return std::make_unique<QApplication>(argc, argv);
}

Exit dispatch(int argc, char** argv) {
  rememberInheritance();
  qunsetenv("DEBUGINFOD_URLS");  // libdw would tell that server which programs are traced.
  guardInputs();
  outliveStreams();
  watchForPauses();
  pauseWorkersWithProgram();
  spdlog::set_default_logger(spdlog::stderr_logger_mt("clferry"));
  spdlog::set_pattern("%n: %v");
  spdlog::cfg::load_env_levels();
  // Qt's remarks, such as libpng's on a damaged file, would add lines to our one.
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
    spdlog::log(type == QtFatalMsg ? spdlog::level::critical : spdlog::level::debug, "{}",
                text.toStdString());
  });

  const auto command = parseCommandLine(argc, argv);
  if (!command) return Exit::ok;
  int nameOnly = 1;
  const auto application = applicationFor(command->screen(), nameOnly, argv);
  QCoreApplication::setOrganizationName("clferry");
  QCoreApplication::setApplicationName("clferry");
  const Exit status = command->execute();
  checkPrinted();
  return status;
}

int failure(Exit status, std::string_view message) {
  printProblem(message);
  return static_cast<int>(status);
}

}  // namespace
}  // namespace clferry

int main(int argc, char** argv) {
  using namespace clferry;
  try {
    return static_cast<int>(dispatch(argc, argv));
  } catch (const InputError& error) {
    return failure(Exit::badInput, error.what());
  } catch (const NoDeviceError& error) {
    return failure(Exit::noDevice, error.what());
  } catch (const std::bad_alloc&) {
    return failure(Exit::badInput, "there is not enough memory for this; try a smaller frame");
  } catch (const std::exception& error) {
    return failure(Exit::failed, error.what());
  }
}
