#pragma once

#include <concepts>
#include <limits>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/base/frames/shape.hpp"

// What a setting is. The settings themselves are declared in settings.hpp.
namespace clferry {

/// A whole number, an enum's value by its place, or a region.
using SettingValue = std::variant<std::uint64_t, Region>;

/// When a case's id has the setting.
enum class InId : std::uint8_t {
  ifChanged,  ///< As `name=value`, unless it has its default.
  always,     ///< As `name=value`, for every benchmark that takes it.
  bare,       ///< As `value`, likewise.
};

/// The order in which lists are crossed. Cases that differ in an inner setting are neighbours.
enum class Nesting : std::uint8_t { outer, middle, inner };

/// All that is said of a setting. Only the first three are needed.
struct SettingInfo {
  std::string name;   ///< Its option. CSV has it with underscores, and JSON in camel case.
  std::string label;  ///< In the window.
  std::string help;
  std::string tip{};        ///< In the window, where there is more to say than `help`.
  std::string valueName{};  ///< In the help. By default its words, or N.
  std::string usual{};      ///< The default, as it would be typed.
  std::string unset{};      ///< What holds without a value, where there is no default.
  std::string phrase{};     ///< In titles, as ", offset {}". By default its name and value.
  std::string cause{};      ///< Opens the finding on what a change from the default did.
  Interval<std::uint64_t> range{0, std::numeric_limits<std::uint64_t>::max()};
  std::string noun{};  ///< For a number that is refused. By default its name.
  bool list = true;    ///< It takes several values, which are crossed with the other lists.
  InId inId = InId::ifChanged;
  Nesting nesting = Nesting::middle;
  bool eachValueIfUnset = false;  ///< An enum with no default is then tried in every way.
  bool everyCaseHasIt = false;    ///< So CSV gives it also for a benchmark that does not take it.
  /// The value that is the same as none, for such a frame.
  std::uint64_t (*implied)(Shape) = nullptr;
  /// Throws InputError for a value that does not suit the frame.
  void (*check)(const SettingValue&, Shape) = nullptr;

  // These follow from the setting's type.
  std::vector<std::string> words{};
  bool isRegion = false;
};

/// Stands for a declared setting, whatever its type. They sort in the order of their declarations.
class AnySetting {
 public:
  const SettingInfo* operator->() const;

  /// Throws InputError.
  [[nodiscard]] SettingValue parse(std::string_view word) const;
  /// As it would be typed.
  [[nodiscard]] std::string spell(const SettingValue& value) const;
  [[nodiscard]] std::optional<SettingValue> usual() const;
  /// "hostOffset"
  [[nodiscard]] std::string camelName() const;

  auto operator<=>(const AnySetting&) const = default;

 protected:
  explicit AnySetting(SettingInfo info);

 private:
  std::size_t number_;
};

std::span<const AnySetting> allSettings();

/// Declares a setting. `T` is an unsigned number, an enum with names or a Region, and is optional
/// unless the setting has a value in every case.
template <class T>
class Setting : public AnySetting {
  static constexpr bool isOptional = requires(T value) { value.has_value(); };

 public:
  using Value = typename std::conditional_t<isOptional, T, std::optional<T>>::value_type;

  explicit Setting(SettingInfo info) noexcept : AnySetting(typed(std::move(info))) {}

  static SettingValue wrap(Value value) {
    if constexpr (std::same_as<Value, Region>) {
      return value;
    } else {
      return static_cast<std::uint64_t>(value);
    }
  }

  static Value unwrap(const SettingValue& value) {
    return static_cast<Value>(std::get<std::same_as<Value, Region> ? 1 : 0>(value));
  }

  /// What it is in a case that gives it no value.
  [[nodiscard]] T ifUnset() const {
    if constexpr (isOptional) {
      return std::nullopt;
    } else {
      return unwrap(usual().value());
    }
  }

 private:
  static SettingInfo typed(SettingInfo info) {
    if constexpr (NamedEnum<Value>) {
      for (const auto word : namesOf(Value{})) info.words.emplace_back(word);
    }
    info.isRegion = std::same_as<Value, Region>;
    return info;
  }
};

/// All that sets two cases of one benchmark apart.
struct Settings {
  Shape shape;
  /// Those that the case's id has.
  std::map<AnySetting, SettingValue> values{};

  template <class T>
  T operator[](const Setting<T>& setting) const {
    const auto found = values.find(setting);
    return found == values.end() ? setting.ifUnset() : T(setting.unwrap(found->second));
  }

  /// Nothing gives it its default.
  void assign(AnySetting setting, std::optional<SettingValue> value);
  template <class T>
  Settings& set(const Setting<T>& setting, typename Setting<T>::Value value) {
    assign(setting, setting.wrap(value));
    return *this;
  }

  /// The setting as its option takes it. Empty unless the case's id has it.
  [[nodiscard]] std::string textOf(AnySetting setting) const;
  /// The same settings at no size in particular.
  [[nodiscard]] Settings sizeless() const { return {{{}, shape.pixel}, values}; }
  bool operator==(const Settings&) const = default;
};

/// ", fresh pages, offset 4": each setting that the case's id has by name.
std::string describeChanged(const Settings& settings);

/// Throws InputError for a value that does not suit the frame.
void checkLayout(const Settings& settings);

}  // namespace clferry
