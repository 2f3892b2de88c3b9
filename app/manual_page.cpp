#include "app/manual_page.hpp"

#include <sstream>

#include <fmt/format.h>

namespace clferry {
namespace {

constexpr std::string_view manualOpening =
    R"(.TH CLFERRY 1 "" "clferry )" CLFERRY_VERSION R"(" "User Commands"
.nh
.ad l
.SH NAME
clferry \- find the fastest way to move an image to an OpenCL device and back
.SH SYNOPSIS
.B clferry
.RI [ RUN.jsonl | FOLDER | TRACE.cltrace " ...]"
.br
.B clferry
.I COMMAND
.RI [ OPTION " ...] [" ARGUMENT " ...]"
.SH DESCRIPTION
.B clferry
times the routes by which a frame reaches an OpenCL device,
is used there and comes back.
Every figure is verified pixel by pixel,
and comes with its 95% interval and the device's limit.
.PP
With no command, it opens its window. The commands need no display.
Results go to standard output; progress and logs go to standard error.
)";

constexpr std::string_view manualClosing = R"roff(.SH ENVIRONMENT
.TP
.B SPDLOG_LEVEL
Set to debug, it logs more.
.TP
.BR XDG_CONFIG_HOME ", " XDG_DATA_HOME ", " XDG_CACHE_HOME
Move the folders below.
.TP
.B CLFERRY_CLBLAST_TUNING
The folder with the results of CLBlast's tuners, in a build that has CLBlast.
.SH FILES
.TP
.I \(ti/.config/clferry/
The window's settings.
.TP
.I \(ti/.local/share/clferry/runs/
The window's runs.
Past 1 GiB, it asks whether to delete the oldest.
.TP
.I \(ti/.local/share/clferry/traces/
Its traces, likewise past 4 GiB.
.TP
.I \(ti/.cache/clferry/tuning/
The fastest variant of each tuned kernel.
Remove it to tune again.
.SH EXIT STATUS
.TP
.B 0
Every case is ok or unsupported; for doctor, a device is usable.
.TP
.B 1
A case has another outcome, compare found a regression,
or advise ran out of time.
.TP
.B 2
A bad option or file.
.TP
.B 3
No usable OpenCL device.
.TP
.B 130
Interrupted.
.SH EXAMPLES
Rank the ways to upload a camera's frame, and chart them:
.PP
.EX
clferry run \(aqupload/*\(aq \-\-size 1920x1080 \-\-pixel u16 \-o up.jsonl
clferry export up.jsonl \-\-png up.png \-\-csv up.csv
.EE
.PP
Transpose the phantom on the device:
.PP
.EX
clferry phantom \-\-size 640x480 \-o phantom.tif
clferry transpose phantom.tif transposed.tif
.EE
.SH SEE ALSO
.BR clinfo (1)
.PP
The README and the docs folder of clferry's source hold the full manual.)roff";

/// Within one line. Roff would otherwise print hyphens and quotes that a shell does not take.
std::string roff(std::string_view text) {
  std::string escaped = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\': escaped += "\\e"; break;
      case '-': escaped += "\\-"; break;
      case '\'': escaped += "\\(aq"; break;
      default: escaped += letter;
    }
  }
  return escaped;
}

/// "-o, --output RUN.jsonl", or only the value for an argument that has no option.
std::string roffHeading(const CLI::Option& option) {
  std::string names;
  for (const std::string& name : option.get_snames()) names += "-" + name + ", ";
  for (const std::string& name : option.get_lnames()) names += "--" + name;
  std::string heading = names.empty() ? "" : "\\fB" + roff(names) + "\\fR";
  if (option.get_type_size() == 0) return heading;
  return heading + (names.empty() ? "" : " ") + "\\fI" + roff(option.get_type_name()) + "\\fR";
}

std::string roffOptions(const CLI::App& command) {
  std::string text;
  for (const CLI::Option* option : command.get_options()) {
    const bool repeatedHelp = command.get_parent() != nullptr && option == command.get_help_ptr();
    if (option->get_group().empty() || repeatedHelp) continue;
    text += fmt::format(".TP\n{}\n{}.\n", roffHeading(*option), roff(option->get_description()));
    if (option->get_required()) text += "It must be given.\n";
    for (const CLI::Option* needed : option->get_needs())
      text += fmt::format("It needs {}.\n", roff(needed->get_name()));
  }
  return text;
}

/// The end of a command's --help. Its indented lines are examples, which roff must not join.
std::string roffFooter(const CLI::App& command) {
  std::string text = ".PP\n";
  std::istringstream lines(command.get_footer());
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(' ')) {
      text += fmt::format(".nf\n{}\n.fi\n", roff(line));
    } else {
      text += (line.empty() ? ".PP" : roff(line)) + '\n';
    }
  }
  return text;
}

}  // namespace

std::string manualPage(const CLI::App& program) {
  std::string page = fmt::format("{}{}.SH COMMANDS\n", manualOpening, roffOptions(program));
  for (const CLI::App* command : program.get_subcommands({})) {
    page += fmt::format(".SS {}\n{}.\n{}{}", command->get_name(), roff(command->get_description()),
                        roffOptions(*command), roffFooter(*command));
  }
  return page.append(manualClosing);
}

}  // namespace clferry
