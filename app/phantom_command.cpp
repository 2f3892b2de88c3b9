#include "app/option_values.hpp"
#include "app/output.hpp"
#include "core/files/image_file.hpp"
#include "core/model/phantom.hpp"

namespace clferry {

Exit execute(const PhantomCommand& command) {
  const QString output = QString::fromStdString(command.output);
  const auto variant = parseChoice<PhantomVariant>("--variant", command.variant);
  const Shape shape{parseSize(command.size),
                    formatToWrite(output) == ImageFormat::png ? PixelType::u16 : PixelType::f32};
  checkLimits(shape);
  checkOutputs({command.output}, {});
  writeImage(output, makePhantom(shape, variant));
  return Exit::ok;
}

}  // namespace clferry
