#include "app/common_options.hpp"
#include "app/file_arguments.hpp"
#include "core/base/frames/phantom.hpp"
#include "core/images/image_writer.hpp"

namespace clferry {
namespace {

struct PhantomCommand {
  std::string size;
  std::string variant = "modified";
  std::string output;
};

Exit execute(const PhantomCommand& command) {
  const QString output = QString::fromStdString(command.output);
  const auto variant = parseChoice<PhantomVariant>("--variant", command.variant);
  const Shape shape{parseSize(command.size),
                    formatToWrite(output) == FileKind::png ? PixelType::u16 : PixelType::f32};
  checkRoomFor(shape, 2);
  checkOutputs({{command.output, kindByEnding(output)}});
  writeImage(output, makePhantom(shape, variant));
  return Exit::ok;
}

}  // namespace

Command declarePhantom(CLI::App& app) {
  const auto command = std::make_shared<PhantomCommand>();
  app.description("Write the Shepp-Logan phantom");
  app.add_option("--size", command->size, "Frame or volume size")
      ->type_name("N|WxH|WxHxD")
      ->required();
  app.add_option("--variant", command->variant, "Default: modified")
      ->type_name("modified|original");
  app.add_option("-o,--output", command->output, ".png (16-bit); .tif, .npy, .nii or .raw (float)")
      ->type_name("FILE")
      ->required();
  app.footer("Example:\n  clferry phantom --size 1921x1081 -o phantom.tif");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
