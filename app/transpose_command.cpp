#include "app/file_arguments.hpp"
#include "app/image_option.hpp"
#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "core/devices/device_scan.hpp"
#include "core/system/host.hpp"

namespace clferry {
namespace {

struct TransposeCommand {
  std::string input;
  std::string output;
  std::string device;
  Word size;
  Word pixel;
  bool bigEndian = false;
};

RawOptions rawOptionsOf(const TransposeCommand& command) {
  RawOptions raw{.bigEndian = command.bigEndian};
  if (command.size) raw.size = parseSize(*command.size);
  if (command.pixel) raw.pixel = parseChoice<PixelType>("--pixel", *command.pixel);
  return raw;
}

Exit execute(const TransposeCommand& command) {
  const QString output = QString::fromStdString(command.output);
  formatToWrite(output);
  checkOutputs({command.output}, {command.input});
  const LoadedImage loaded = readImageAndTell(command.input, rawOptionsOf(command));
  const Frame& image = loaded.frame;
  checkCanHold(output, image);

  // Every run begins by transposing its frame, so a run with no cases is all that it takes.
  Request request;
  request.useImage(command.input, image.shape());
  const ScanResult found = DeviceScan(installedWorker()).wait();
  const DeviceInfo& device = chooseDevice(found.inventory, command.device);
  const JobResult measured =
      runInTerminal(jobOf({makePlan(request, found.catalog, device, thisMachine().memory)}, image),
                    {}, Supervisor::Pictures::wholeFrames);
  if (measured.interrupted) return Exit::interrupted;

  const Run& run = *measured.runs.front();
  const auto problems = run.problems();
  const Picture* result = run.picture(PictureKind::transpose);
  if (!problems.empty() || result == nullptr) {
    for (const std::string& problem : problems) printProblem(problem);
    return Exit::failed;
  }
  writeImage(output, result->pixels, loaded.samples);
  return Exit::ok;
}

}  // namespace

Command declareTranspose(CLI::App& app) {
  const auto command = std::make_shared<TransposeCommand>();
  app.description("Transpose an image on the device, keeping its pixel type and values");
  app.add_option("in", command->input, "PNG, JPEG, BMP, TIFF or raw data")
      ->type_name("IMAGE")
      ->required();
  app.add_option("out", command->output, ".png, .tif or .raw")->type_name("FILE")->required();
  addDeviceOption(app, command->device);
  app.add_option("--size", command->size, "Of raw data")->type_name("N|WxH");
  app.add_option("--pixel", command->pixel, "Of raw data: " + nameList<PixelType>())
      ->type_name("TYPE");
  addByteOrderOption(app, command->bigEndian);
  app.footer(
      "Examples:\n"
      "  clferry transpose phantom.tif transposed.tif --device cpu\n"
      "  clferry transpose scan.raw transposed.tif --size 1024x768 --pixel u16");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
