#include "app/file_arguments.hpp"
#include "app/image_option.hpp"
#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "core/base/system/host.hpp"
#include "core/devices/device_scan.hpp"
#include "core/images/image_writer.hpp"

namespace clferry {
namespace {

struct TransposeCommand {
  std::string input;
  std::string output;
  std::string device;
  Word size;
  Word pixel;
  FileOptions file;
  std::string axes = "xy";
  bool stored = false;
};

Exit execute(const TransposeCommand& command) {
  const QString output = QString::fromStdString(command.output);
  const Output written{command.output, formatToWrite(output)};
  checkOutputs({written}, {command.input});
  const Axes axes = parseChoice<Axes>("--axes", command.axes);
  FileOptions file = command.file;
  // A TIFF would give only its first page, which is all that a PNG can take.
  if (!file.slices && written.kind != FileKind::png) file.slices = "all";
  LoadedImage loaded = file.readAndTell(
      command.input, command.size ? std::optional(parseSize(*command.size)) : std::nullopt,
      command.pixel ? std::optional(parseChoice<PixelType>("--pixel", *command.pixel))
                    : std::nullopt);
  checkOutputs({written});
  if (command.stored) loaded.calibration.dropRescale();
  const std::vector notices = fitToFile(output, loaded, loaded.frame.size().transposed(axes));
  const Frame& image = loaded.frame;

  // Every run begins by transposing its frame, so a run with no cases is all that it takes.
  Request request;
  request.useImage({command.input}, image.shape());
  const ScanResult found = DeviceScan(installedWorker()).wait();
  const DeviceInfo& device = chooseDevice(found.inventory, command.device);
  Plan plan = makePlan(request, found.catalog, device, thisMachine().memory);
  plan.picturedAxes = axes;
  const JobResult measured =
      runInTerminal(jobOf({plan}, image), {}, Supervisor::Pictures::wholeFrames);
  if (measured.interrupted) return Exit::interrupted;

  const Run& run = *measured.runs.front();
  const auto problems = run.problems();
  const Picture* result = run.picture(PictureKind::transpose);
  if (!problems.empty() || result == nullptr) {
    for (const std::string& problem : problems) printProblem(problem);
    return Exit::failed;
  }
  loaded.calibration.swapAxes(axes);
  writeImage(output, result->pixels, loaded.samples, loaded.calibration);
  for (const std::string& notice : notices) printProblem("'" + command.output + "': " + notice);
  return Exit::ok;
}

}  // namespace

Command declareTranspose(CLI::App& app) {
  const auto command = std::make_shared<TransposeCommand>();
  app.description(
      "Transpose an image or a volume on the device, keeping its values and their places");
  app.add_option("in", command->input, "An image, a volume, a DICOM folder or raw data")
      ->type_name("IMAGE")
      ->required();
  app.add_option("out", command->output, ".png, .tif, .npy, .nii, .nii.gz or .raw")
      ->type_name("FILE")
      ->required();
  addDeviceOption(app, command->device);
  app.add_option("--size", command->size, "Of raw data")->type_name("N|WxH|WxHxD");
  app.add_option("--pixel", command->pixel,
                 "Of raw data, or to convert to: " + nameList<PixelType>())
      ->type_name("TYPE");
  app.add_option("--axes", command->axes, "Those to swap; default xy")
      ->type_name(nameList<Axes>("|"));
  app.add_flag("--stored", command->stored, "Write the stored values, and drop their rescale");
  command->file.declare(app);
  app.get_option("--slices")->description("From 0; default all");
  app.footer(
      "Examples:\n"
      "  clferry transpose phantom.tif transposed.tif --device cpu\n"
      "  clferry transpose projections.tif sinograms.npy --axes yz\n"
      "  clferry transpose scan.raw transposed.tif --size 1024x768 --pixel u16");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
