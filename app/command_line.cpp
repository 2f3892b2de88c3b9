// The list of commands.

#include <QString>
#include <map>
#include <span>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/command.hpp"
#include "app/manual_page.hpp"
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
      return fmt::format(
          "a file's name must follow, and '{0}' looks like an option; for a file of that name, "
          "write './{0}'",
          word);
    });
  }
}

void checkUtf8(std::span<const char* const> words) {
  for (const char* word : words) {
    if (QByteArrayView(word).isValidUtf8()) continue;
    throw InputError("'" + QString::fromUtf8(word).toStdString() +
                     "' is not UTF-8; rename the file");
  }
}

/// Otherwise the program's own `-o FILE` could be taken for clferry's.
void checkProgramIsApart(const CLI::App& command) {
  const Words rest = command.remaining();
  if (rest.empty()) return;
  const std::string start = "clferry " + command.get_name();
  throw InputError(rest.front().starts_with('-')
                       ? "'" + rest.front() + "' is no option of this command; see '" + start +
                             " --help'"
                       : "two dashes must come before the program; write '" + start + " -- " +
                             rest.front() + "'");
}

}  // namespace

std::optional<Command> parseCommandLine(int argc, const char* const* argv) {
  CLI::App app(
      "Finds the fastest correct way to get an image onto an OpenCL device and back.\n"
      "With no command, it opens the window.",
      "clferry");
  app.set_version_flag("--version", "clferry " CLFERRY_VERSION);
  // For the build. An option with no group is not in --help.
  app.add_flag_callback("--manual-page", [&app] { throw CLI::CallForVersion(manualPage(app), 0); })
      ->group("");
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
  COMMAND(app.add_subcommand("kernel"), declareKernel);
  COMMAND(app.add_subcommand("advise"), declareAdvise);
  COMMAND(app.add_subcommand("trace")->prefix_command(), declareTrace);
  COMMAND(app.add_subcommand("boost")->prefix_command(), declareBoost);
  COMMAND(app.add_subcommand("tune")->prefix_command(), declareTune);
#undef COMMAND
  for (CLI::App* command : app.get_subcommands({})) keepOptionsOutOfFileNames(*command);
  app.footer(
      "Examples:\n"
      "  clferry\n"
      "  clferry run 'upload/*' --size 1920x1080 -o upload.jsonl\n"
      "  clferry export upload.jsonl --chart comparison --png upload.png\n"
      "  clferry trace -- python3 pipeline.py\n\n"
      "Exit status: 0 every case is ok or unsupported, 1 another outcome, 2 a bad option or file,\n"
      "3 no OpenCL device, 130 interrupted.");

  std::span words(argv, static_cast<std::size_t>(argc));
  for (const auto& [parser, command] : commands) {
    if (command.program == nullptr || argc < 2 || parser->get_name() != words[1]) continue;
    const auto dashes = std::ranges::find(words, std::string_view("--"));
    if (dashes != words.end()) command.program->assign(dashes + 1, words.end());
    words = {words.begin(), dashes};
  }
  checkUtf8(words.subspan(1));
  try {
    app.parse(static_cast<int>(words.size()), argv);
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
  checkProgramIsApart(*used.front());
  return commands.at(used.front());
}

}  // namespace clferry
