#include "app/common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry {
namespace {

struct Help {
  std::string type;
  std::string text;
  std::string usual;  ///< The default.
};

Help helpFor(Option option) {
  switch (option) {
    case Option::size: return {"N|WxH", "Frame size", "2000"};
    case Option::pixel: return {"TYPE", nameList<PixelType>(), "f32"};
    case Option::object:
      return {"new|reused", "A transfer's object, a convolution's intermediates", "new"};
    case Option::pages:
      return {"touched|fresh", "Host memory that is kept, or new for each frame", "touched"};
    case Option::hostOffset: return {"BYTES", "Distance of host memory from a page boundary", "0"};
    case Option::pitch: return {"BYTES", "Host row pitch", "no padding"};
    case Option::region: return {"WxH+X+Y", "For the rectangle routes", "the whole frame"};
    case Option::context: return {"device|platform", "The devices in the context", "device"};
    case Option::workGroup: return {"N", "Work-items in a group of a simple copy", "the kernel's"};
    case Option::radius: return {"N", "Of a convolution, from 1 to 32", "4"};
    case Option::reads: return {"ORDER", "For access/: " + nameList<Reads>(), "all three"};
    case Option::iterations: return {"N|auto", "Warm samples of each case", "auto"};
    case Option::timeout: break;
  }
  return {"SECONDS", "Longest wait for a case's progress", "60"};
}

}  // namespace

void addDeviceOption(CLI::App& app, std::string& device) {
  app.add_option("--device", device, "Default: the first GPU, else the first device")
      ->type_name("INDEX|cpu|gpu|NAME");
}

void RequestOptions::declare(CLI::App& app, Purpose purpose, const std::vector<Option>& options) {
  for (const Option option : options) {
    auto [type, text, usual] = helpFor(option);
    const bool crossed = purpose == Purpose::cross && takesList(option);
    if (crossed && option == Option::size) text += ", or a range such as 64..2048";
    if (purpose != Purpose::change) text += "; default " + usual;
    // Without extra arguments, the words after a list are left to be keys.
    CLI::Option* added = app.add_option(fmt::format("--{}", name(option)), typed_[option], text)
                             ->type_name(type)
                             ->option_text(crossed ? type + ",..." : type)
                             ->allow_extra_args(false);
    if (takesList(option)) {
      added->delimiter(',');
    } else {
      added->expected(1)->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    }
  }
}

bool RequestOptions::has(Option option) const {
  return typed_.contains(option) && !typed_.at(option).empty();
}

OptionValues RequestOptions::values() const {
  OptionValues given;
  for (const auto& [option, words] : typed_) {
    if (!words.empty()) given[option] = fmt::format("{}", fmt::join(words, ","));
  }
  return given;
}

void RequestOptions::applyTo(Request& request) const {
  for (const auto& [option, text] : values()) setOption(request, option, text);
}

}  // namespace clferry
