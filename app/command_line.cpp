// The list of commands.

#include <map>

#include <CLI/CLI.hpp>

#include "app/command.hpp"
#include "core/base/errors.hpp"

namespace clferry {
namespace {

/// CLI11 gives an option the next word, whatever it is: `-o --csv` would make a file named --csv.
void keepOptionsOutOfFileNames(CLI::App& command) {
  for (CLI::Option* option : command.get_options()) {
    const std::string type = option->get_type_name();
    const bool takesFile = type.starts_with("FILE") || type.starts_with("RUN") || type == "IMAGE";
    if (!takesFile || !option->nonpositional()) continue;
    option->check([](const std::string& word) {
      if (word == "-" || !word.starts_with('-')) return std::string();
      return "a file's name must follow, and '" + word +
             "' looks like an option; for a file of that name, write './" + word + "'";
    });
  }
}

}  // namespace

std::optional<Command> parseCommandLine(int argc, const char* const* argv) {
  CLI::App app(
      "Finds the fastest correct way to get an image onto an OpenCL device and back.\n"
      "With no command, it opens the window.",
      "clferry");
  app.set_version_flag("--version", "clferry " CLFERRY_VERSION);
  app.get_formatter()->column_width(32);
  app.require_subcommand(0, 1);
  std::map<const CLI::App*, Command> commands;
  // Each line declares a function of the command's file, and calls it.
// NOLINTNEXTLINE(cppcoreguidelines-macro-usage)
#define COMMAND(parser, function)   \
  {                                 \
    Command function(CLI::App&);    \
    CLI::App* own = parser;         \
    commands[own] = function(*own); \
  }
  COMMAND(&app, declareWindow);
  COMMAND(app.add_subcommand("devices"), declareDevices);
  COMMAND(app.add_subcommand("doctor"), declareDoctor);
  COMMAND(app.add_subcommand("list"), declareList);
  COMMAND(app.add_subcommand("lesson"), declareLesson);
  COMMAND(app.add_subcommand("run"), declareRun);
  COMMAND(app.add_subcommand("export"), declareExport);
  COMMAND(app.add_subcommand("compare"), declareCompare);
  COMMAND(app.add_subcommand("phantom"), declarePhantom);
  COMMAND(app.add_subcommand("transpose"), declareTranspose);
  COMMAND(app.add_subcommand("advise"), declareAdvise);
#undef COMMAND
  for (CLI::App* command : app.get_subcommands({})) keepOptionsOutOfFileNames(*command);
  app.footer(
      "Examples:\n"
      "  clferry\n"
      "  clferry run 'upload/*' --size 1920x1080 -o upload.jsonl\n"
      "  clferry export upload.jsonl --chart comparison --png upload.png\n\n"
      "Exit status: 0 every case is ok or unsupported, 1 another outcome, 2 a bad option or file,\n"
      "3 no OpenCL device, 130 interrupted.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    const auto used = app.get_subcommands();
    throw InputError(std::string(error.what()) + "; see 'clferry " +
                     (used.empty() ? "" : used.front()->get_name() + " ") + "--help'");
  }
  const auto used = app.get_subcommands();
  if (used.empty()) return commands.at(&app);
  if (const Words& runs = app.get_option("runs")->results(); !runs.empty()) {
    if (runs.front() == "help") {
      throw InputError("for help, write 'clferry " + used.front()->get_name() + " --help'");
    }
    throw InputError(
        "'" + runs.front() +
        "' stands before the command; put the command first, as 'clferry --help' shows");
  }
  return commands.at(used.front());
}

}  // namespace clferry
