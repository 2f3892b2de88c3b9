#include "core/run/options.hpp"

#include <limits>
#include <sstream>

#include <fmt/format.h>

#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"
#include "core/base/overloaded.hpp"

namespace clferry {
namespace {

/// Each value of a list, once.
template <class Parse>
auto parseEach(std::string_view text, Parse parse) {
  std::vector<std::invoke_result_t<Parse, std::string_view>> values;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const std::string_view word = text.substr(start, end - start);
    auto value = parse(word);
    // "2,048" would be the two values 2 and 48, but "064,096" is a padded list.
    if (start > 0 && word.size() >= 3 && word.starts_with('0') && !text.starts_with('0')) {
      throw InputError(
          fmt::format("'{}' would be a list; write numbers without commas in them", text));
    }
    if (std::ranges::count(values, value) == 0) values.push_back(std::move(value));
    start = end + 1;
  }
  return values;
}

Iterations parseIterations(std::string_view text) {
  if (text == "auto") return std::nullopt;
  if (const auto count = parseNumber<std::uint64_t>(text, 1, limits::iterations)) return count;
  throw InputError(
      fmt::format("'{}' is not an iteration count; write auto or a whole number from 1 to {}", text,
                  limits::iterations));
}

Nanos parseTimeout(std::string_view text) {
  if (const auto seconds = parseNumber(text, 1.0, static_cast<double>(limits::timeout.count()))) {
    return std::chrono::duration_cast<Nanos>(std::chrono::duration<double>(*seconds));
  }
  throw InputError(fmt::format("--timeout cannot be '{}'; give seconds from 1 to {}", text,
                               limits::timeout.count()));
}

}  // namespace

std::vector<Option> allOptions() {
  std::vector<Option> all{FrameOption::size, FrameOption::pixel};
  all.insert(all.end(), allSettings().begin(), allSettings().end());
  all.insert(all.end(), {RunOption::iterations, RunOption::timeout});
  return all;
}

OptionInfo infoOf(Option option) {
  const auto ofFrame = [](FrameOption which) {
    return which == FrameOption::size
               ? OptionInfo{"size", "N|WxH|WxHxD", "Frame or volume size", "2000"}
               : OptionInfo{"pixel", "TYPE", nameList<PixelType>(), "f32"};
  };
  const auto ofSetting = [](AnySetting own) {
    return OptionInfo{own->name, own->valueName, own->help, own->usual + own->unset, own->list};
  };
  const auto ofRun = [](RunOption which) {
    return which == RunOption::iterations
               ? OptionInfo{"iterations", "N|auto", "Warm samples of each case", "auto", false}
               : OptionInfo{"timeout", "SECONDS", "Longest wait for a case's progress", "60",
                            false};
  };
  return std::visit(Overloaded{ofFrame, ofSetting, ofRun}, option);
}

std::optional<Option> optionNamed(std::string_view name) {
  for (const Option option : allOptions()) {
    if (infoOf(option).name == name) return option;
  }
  return std::nullopt;
}

std::string optionNames(std::string_view separator) {
  std::string list;
  for (const Option option : allOptions())
    list.append(list.empty() ? "" : separator).append(infoOf(option).name);
  return list;
}

OptionValues parseOptions(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '=', ' ');
  std::istringstream words(spaced);
  OptionValues options;
  for (std::string word, value; words >> word;) {
    const auto option = word.starts_with("--") ? optionNamed(word.substr(2)) : std::nullopt;
    if (!option) {
      throw InputError(
          fmt::format("'{}' is not an option; choose from --{}", word, optionNames(", --")));
    }
    if (!(words >> value)) throw InputError(fmt::format("{} needs a value after it", word));
    Request trial;
    setOption(trial, *option, value);
    if (!options.emplace(*option, value).second) {
      throw InputError(fmt::format("{} is given twice; keep one", word));
    }
  }
  return options;
}

std::string describe(const OptionValues& options) {
  std::string text;
  for (const auto& [option, value] : options) {
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", infoOf(option).name, value);
  }
  return text;
}

void setOption(Request& request, Option option, std::string_view text) {
  if (const auto* setting = std::get_if<AnySetting>(&option)) {
    const auto parse = [setting](std::string_view word) { return setting->parse(word); };
    request.settings[*setting] =
        (*setting)->list ? parseEach(text, parse) : std::vector{parse(text)};
  } else if (option == Option(FrameOption::size)) {
    request.sizes.clear();
    for (const auto& range : parseEach(text, parseSizes)) {
      request.sizes.insert(request.sizes.end(), range.begin(), range.end());
    }
  } else if (option == Option(FrameOption::pixel)) {
    request.pixels =
        parseEach(text, [](auto word) { return parseChoice<PixelType>("--pixel", word); });
  } else if (option == Option(RunOption::iterations)) {
    request.conditions.iterations = parseIterations(text);
  } else {
    request.conditions.timeout = parseTimeout(text);
  }
}

}  // namespace clferry
