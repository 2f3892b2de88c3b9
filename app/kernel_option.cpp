#include "app/kernel_option.hpp"

#include <iostream>

#include "core/storage/printable.hpp"
#include "core/user_kernel/running/kernel_builder.hpp"

namespace clferry {

std::vector<CLI::Option*> addKernelOptions(CLI::App& app, user::KernelOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
    return app.add_option(name, value, help)
        ->type_name(type)
        ->option_text(type)
        ->allow_extra_args(false);
  };
  return {
      add("--name", options.name, "KERNEL", "Which kernel, if the file has several"),
      add("--arg", options.arguments, "NAME=VALUE",
          "An argument: a number or an expression, or a buffer's numbers or file"),
      add("--define", options.defines, "NAME=V,...", "Build and time each value"),
      add("--local", options.locals, "WxH,...", "The local sizes to try; default auto")
          ->delimiter(','),
      app.add_flag("--round-up", options.roundUp,
                   "Let a range grow to fit a local size; the kernel must return past the edge"),
      app.add_flag("--fixed-size", options.fixedSize,
                   "The kernel is meant for this size, or for squares; check it at no other"),
      add("--expect", options.expect, "IMAGE", "The right result, as an image or raw data"),
      add("--reference", options.reference, "KERNEL",
          "A plain kernel of the same file that gives the right result"),
      add("--tolerance", options.tolerance, "SHARE",
          "How far a value may be off; default 1e-4 for floats, 0 for integers")};
}

std::vector<user::FrameChoice> frameChoices(const RequestOptions& options, const Request& request,
                                            const Frame& image, Privacy privacy) {
  std::vector<user::FrameChoice> choices;
  for (const PixelType pixel : request.pixels) {
    for (const Size size : request.sizes) {
      choices.push_back({options.has(FrameOption::size) ? std::optional(size) : std::nullopt,
                         options.has(FrameOption::pixel) ? std::optional(pixel) : std::nullopt,
                         image, request.imageName(), false, privacy});
    }
  }
  return choices;
}

std::vector<user::Signature> buildKernel(const user::KernelFile& file, const DeviceInfo& device,
                                         Nanos patience) {
  if (const auto reason = whyTooOld(device)) throw InputError(*reason + "; choose another device");
  // A short timeout is meant for the kernel, and not for the compiler.
  const user::BuildReport report = user::KernelBuilder(installedWorker(), file, device,
                                                       std::max<Nanos>(patience, defaultTimeout))
                                       .wait();
  if (report.built) return report.kernels;
  if (const auto all = user::diagnosticsIn(report.log); all.size() > 1) {
    for (const user::Diagnostic& each : all) std::cerr << printable(describe(each)) << '\n';
  }
  throw InputError(whyUnbuilt(file, report));
}

}  // namespace clferry
