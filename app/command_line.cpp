// The grammar of the command line and its help. Values are checked by the commands.

#include <CLI/CLI.hpp>

#include "app/commands.hpp"
#include "core/model/chart_data.hpp"
#include "core/model/errors.hpp"

namespace clferry {
namespace {

void addDeviceOption(CLI::App& app, std::string& device) {
  app.add_option("--device", device, "Default: the first GPU, else the first device")
      ->type_name("INDEX|cpu|gpu|NAME");
}

/// A list with commas, which leaves the words after it to be keys.
CLI::Option* addList(CLI::App& app, const std::string& option, Words& values,
                     const std::string& type, const std::string& help) {
  return app.add_option(option, values, help)
      ->type_name(type + ",...")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void declare(CLI::App& app, DevicesCommand& command) {
  app.description("List the OpenCL platforms and devices, with their limits");
  app.add_flag("--json", command.json, "Print everything, as JSON");
  app.footer("Examples:\n  clferry devices\n  clferry devices --json");
}

void declare(CLI::App& app, ListCommand& command) {
  app.description("List the benchmarks");
  app.add_flag("--json", command.json, "Print JSON");
  app.footer("Example:\n  clferry list | grep upload/");
}

void declare(CLI::App& app, RunCommand& command) {
  app.description("Measure, verify and rank benchmarks");
  app.add_option("keys", command.benchmarks, "Default: 'tutorial/*' and transpose/tuned")
      ->type_name("KEY-OR-GLOB");
  addDeviceOption(app, command.device);
  addList(app, "--size", command.sizes, "N|WxH",
          "Frame size, or a range such as 64..2048; default 2000");
  addList(app, "--pixel", command.pixels, "TYPE", nameList<PixelType>() + "; default f32");
  app.add_option("--input", command.input, "Your PNG, JPEG, BMP or TIFF in place of the phantom")
      ->type_name("IMAGE");
  addList(app, "--object", command.objects, "new|reused",
          "The device's memory object in transfers; default new");
  addList(app, "--pages", command.pages, "touched|fresh",
          "Host memory that is kept, or new for each frame; default touched");
  addList(app, "--host-offset", command.hostOffsets, "BYTES",
          "Distance of host memory from a page boundary; default 0");
  app.add_option("--pitch", command.pitch, "Host row pitch; default: no padding")
      ->type_name("BYTES");
  app.add_option("--region", command.region, "For the rectangle routes; default: the whole frame")
      ->type_name("WxH+X+Y");
  addList(app, "--context", command.contexts, "device|platform",
          "The devices in the context; default device");
  app.add_option("--iterations", command.iterations, "Warm samples of each case; default auto")
      ->type_name("N|auto");
  app.add_option("--timeout", command.timeout, "Longest wait for a case's progress; default 60")
      ->type_name("SECONDS");
  app.add_option("-o,--output", command.output, "Save the run as it goes")->type_name("RUN.jsonl");
  app.add_option("--csv", command.csv, "Write a row for each case; - replaces the table")
      ->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry run\n"
      "  clferry run 'upload/*' --size 1920x1080 --pixel u16 --object new,reused\n"
      "  clferry run 'tutorial/*' --iterations 10000 -o six.jsonl\n"
      "  clferry run 'upload/buffer-*' --size 64..2048 --object reused -o sweep.jsonl\n"
      "  clferry run 'transpose/*' --input scan.tif --csv -");
}

void declare(CLI::App& app, ExportCommand& command) {
  app.description("Turn saved runs into CSV and charts; with no option, print their tables");
  app.add_option("runs", command.runs, "Saved runs")->type_name("RUN.jsonl")->required();
  app.add_option("--csv", command.csv, "Write a row for each case")->type_name("FILE|-");
  app.add_option("--samples-csv", command.samplesCsv, "Write a row for each sample")
      ->type_name("FILE|-");
  app.add_option("--chart", command.chart, nameList<ChartKind>() + "; default comparison")
      ->type_name("KIND");
  app.add_option("--case", command.chosenCase, "The case to chart; default: the first in the table")
      ->type_name("KEY|CASE-ID");
  app.add_option("--png", command.png, "Draw the chart")->type_name("FILE");
  app.add_option("--chart-csv", command.chartCsv, "Write the chart's data")->type_name("FILE|-");
  app.footer(
      "Examples:\n"
      "  clferry export six.jsonl --csv six.csv\n"
      "  clferry export six.jsonl --chart convergence --png convergence.png\n"
      "  clferry export six.jsonl --chart phases --case tutorial/new-grid --png phases.png");
}

void declare(CLI::App& app, PhantomCommand& command) {
  app.description("Write the Shepp-Logan phantom");
  app.add_option("--size", command.size, "Frame size")->type_name("N|WxH")->required();
  app.add_option("--variant", command.variant, "Default: modified")->type_name("modified|original");
  app.add_option("-o,--output", command.output, ".png (16-bit), .tif (float) or .raw (float)")
      ->type_name("FILE")
      ->required();
  app.footer("Example:\n  clferry phantom --size 1921x1081 -o phantom.tif");
}

void declare(CLI::App& app, TransposeCommand& command) {
  app.description("Transpose an image on the device, keeping its pixel type and values");
  app.add_option("in", command.input, "PNG, JPEG, BMP or TIFF")->type_name("IMAGE")->required();
  app.add_option("out", command.output, ".png, .tif or .raw")->type_name("FILE")->required();
  addDeviceOption(app, command.device);
  app.footer("Example:\n  clferry transpose phantom.tif transposed.tif --device cpu");
}

template <class Options>
void addCommand(CLI::App& app, const std::string& word, std::optional<Command>& chosen) {
  const auto options = std::make_shared<Options>();
  CLI::App& subcommand = *app.add_subcommand(word);
  declare(subcommand, *options);
  subcommand.callback([options, &chosen] { chosen = *options; });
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
  WindowCommand window;
  app.add_option("runs", window.runs, "Saved runs to open in the window")->type_name("RUN.jsonl");

  std::optional<Command> chosen;
  addCommand<DevicesCommand>(app, "devices", chosen);
  addCommand<ListCommand>(app, "list", chosen);
  addCommand<RunCommand>(app, "run", chosen);
  addCommand<ExportCommand>(app, "export", chosen);
  addCommand<PhantomCommand>(app, "phantom", chosen);
  addCommand<TransposeCommand>(app, "transpose", chosen);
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
  if (chosen && !window.runs.empty()) {
    throw InputError(
        "'" + window.runs.front() +
        "' stands before the command; put the command first, as 'clferry --help' shows");
  }
  return chosen.value_or(window);
}

}  // namespace clferry
