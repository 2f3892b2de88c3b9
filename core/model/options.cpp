#include "core/model/options.hpp"

#include <limits>
#include <sstream>

#include <fmt/format.h>

#include "core/model/limits.hpp"
#include "core/model/numbers.hpp"

namespace clferry {
namespace {

static_assert(settingOf(Option::reads) == static_cast<Setting>(namesOf(Setting{}).size() - 1));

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

template <NamedEnum E>
std::vector<E> parseChoices(Option option, std::string_view text) {
  return parseEach(text, [option](std::string_view word) {
    return parseChoice<E>(fmt::format("--{}", name(option)), word);
  });
}

Bytes parseBytes(Option option, std::string_view text) {
  if (const auto value = parseNumber<Bytes>(text, 0, std::numeric_limits<Bytes>::max()))
    return *value;
  throw InputError(
      fmt::format("'{}' is not a {}; write a whole number of bytes", text, name(option)));
}

std::vector<std::uint32_t> parseCounts(std::string_view what, std::string_view text,
                                       std::uint32_t most) {
  return parseEach(text, [=](std::string_view word) {
    if (const auto value = parseNumber(word, 1U, most)) return *value;
    throw InputError(
        fmt::format("'{}' is not a {}; write a whole number from 1 to {}", word, what, most));
  });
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

OptionValues parseOptions(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace(spaced, '=', ' ');
  std::istringstream words(spaced);
  OptionValues options;
  for (std::string word, value; words >> word;) {
    const auto option = word.starts_with("--") ? fromName<Option>(word.substr(2)) : std::nullopt;
    if (!option) {
      throw InputError(
          fmt::format("'{}' is not an option; choose from --{}", word, nameList<Option>(", --")));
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
    text += fmt::format("{}--{} {}", text.empty() ? "" : " ", name(option), value);
  }
  return text;
}

bool takesList(Option option) {
  return option != Option::pitch && option != Option::region && option != Option::iterations &&
         option != Option::timeout;
}

void setOption(Request& request, Option option, std::string_view text) {
  switch (option) {
    case Option::size:
      request.sizes.clear();
      for (const auto& range : parseEach(text, parseSizes)) {
        request.sizes.insert(request.sizes.end(), range.begin(), range.end());
      }
      break;
    case Option::pixel: request.pixels = parseChoices<PixelType>(option, text); break;
    case Option::object: request.objects = parseChoices<ObjectUse>(option, text); break;
    case Option::pages: request.pages = parseChoices<Pages>(option, text); break;
    case Option::hostOffset:
      request.hostOffsets = parseEach(text, [=](auto word) { return parseBytes(option, word); });
      break;
    case Option::pitch: request.pitch = parseBytes(option, text); break;
    case Option::region: request.region = parseRegion(text); break;
    case Option::context: request.contexts = parseChoices<ContextScope>(option, text); break;
    case Option::workGroup:
      request.workGroups = parseCounts("work-group size", text, limits::workGroup);
      break;
    case Option::radius: request.radii = parseCounts("radius", text, limits::radius); break;
    case Option::reads: request.reads = parseChoices<Reads>(option, text); break;
    case Option::iterations: request.conditions.iterations = parseIterations(text); break;
    case Option::timeout: request.conditions.timeout = parseTimeout(text); break;
  }
}

}  // namespace clferry
