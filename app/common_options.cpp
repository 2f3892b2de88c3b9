#include "app/common_options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace clferry {

void addDeviceOption(CLI::App& app, std::string& device) {
  app.add_option("--device", device, "Default: the first GPU, else the first device")
      ->type_name("INDEX|cpu|gpu|NAME");
}

void RequestOptions::declare(CLI::App& app, Purpose purpose, const std::set<Option>& shown) {
  for (const Option option : allOptions()) {
    if (purpose == Purpose::describeOne && std::holds_alternative<RunOption>(option)) continue;
    auto [name, type, text, usual, list] = infoOf(option);
    const bool crossed = purpose == Purpose::cross && list;
    if (crossed && option == Option(FrameOption::size)) text += ", or a range such as 64..2048";
    if (purpose != Purpose::change) text += "; default " + usual;
    // Without extra arguments, the words after a list are left to be keys.
    CLI::Option* added = app.add_option("--" + name, typed_[option], text)
                             ->type_name(type)
                             ->option_text(crossed ? type + ",..." : type)
                             ->allow_extra_args(false);
    if (purpose != Purpose::cross && !shown.contains(option)) added->group("");
    if (list) {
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
