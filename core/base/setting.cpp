#include "core/base/setting.hpp"

#include <algorithm>
#include <cctype>
#include <deque>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/base/numbers.hpp"

namespace clferry {
namespace {

/// Filled as the program starts, and only read from then on.
struct Declared {
  std::deque<SettingInfo> infos;
  std::vector<AnySetting> settings;
};

Declared& declared() {
  static Declared all;
  return all;
}

}  // namespace

AnySetting::AnySetting(SettingInfo info) : number_(declared().infos.size()) {
  const auto orElse = [](std::string& text, const std::string& usual) {
    if (text.empty()) text = usual;
  };
  orElse(info.tip, info.help);
  orElse(info.valueName, info.words.empty() ? "N" : fmt::to_string(fmt::join(info.words, "|")));
  orElse(info.phrase, ", " + info.name + " {}");
  orElse(info.noun, info.name);
  declared().infos.push_back(std::move(info));
  declared().settings.push_back(*this);
}

const SettingInfo* AnySetting::operator->() const { return &declared().infos[number_]; }

std::span<const AnySetting> allSettings() { return declared().settings; }

SettingValue AnySetting::parse(std::string_view word) const {
  const SettingInfo& info = *operator->();
  if (info.isRegion) return parseRegion(word);
  if (!info.words.empty()) {
    const auto found = std::ranges::find(info.words, word);
    if (found != info.words.end()) return static_cast<std::uint64_t>(found - info.words.begin());
    throw InputError(fmt::format("--{} cannot be '{}'; choose from {}", info.name, word,
                                 fmt::join(info.words, ", ")));
  }
  const auto [least, most] = info.range;
  if (const auto number = parseNumber(word, least, most)) return *number;
  throw InputError(fmt::format(
      "'{}' is not a {}; write a whole number {}", word, info.noun,
      info.valueName == "BYTES" ? "of bytes" : fmt::format("from {} to {}", least, most)));
}

std::string AnySetting::spell(const SettingValue& value) const {
  if (const auto* region = std::get_if<Region>(&value)) return describe(*region);
  const std::uint64_t number = std::get<std::uint64_t>(value);
  return (*this)->words.empty() ? std::to_string(number) : (*this)->words.at(number);
}

std::optional<SettingValue> AnySetting::usual() const {
  return (*this)->usual.empty() ? std::nullopt : std::optional(parse((*this)->usual));
}

std::string AnySetting::camelName() const {
  std::string camel;
  for (bool capital = false; const char letter : (*this)->name) {
    const bool raised = std::exchange(capital, letter == '-');
    if (!capital) camel += raised ? static_cast<char>(std::toupper(letter)) : letter;
  }
  return camel;
}

void Settings::assign(AnySetting setting, std::optional<SettingValue> value) {
  const bool unchanged = setting->implied != nullptr
                             ? value == SettingValue(setting->implied(shape))
                             : value == setting.usual();
  if (value && (!unchanged || setting->inId != InId::ifChanged)) {
    values.insert_or_assign(setting, *value);
  } else {
    values.erase(setting);
  }
}

std::string Settings::textOf(AnySetting setting) const {
  return values.contains(setting) ? setting.spell(values.at(setting)) : "";
}

std::string describeChanged(const Settings& settings) {
  std::string text;
  for (const auto& [setting, value] : settings.values) {
    if (setting->inId == InId::bare) continue;
    text += fmt::format(fmt::runtime(setting->phrase), setting.spell(value));
  }
  return text;
}

void checkLayout(const Settings& settings) {
  for (const auto& [setting, value] : settings.values) {
    if (setting->check != nullptr) setting->check(value, settings.shape);
  }
}

}  // namespace clferry
