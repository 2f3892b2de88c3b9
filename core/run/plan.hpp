#pragma once

#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/frames/phantom.hpp"
#include "core/run/catalog.hpp"
#include "core/user_kernel/description/description.hpp"

namespace clferry {

/// A reference is a copy that the plan added to find a limit.
enum class Role : std::uint8_t { chosen, reference };
constexpr auto namesOf(Role) { return names("case", "reference"); }

/// A benchmark with its settings: one row of the results.
struct Case {
  BenchmarkInfo benchmark;
  Settings settings;
  Role role = Role::chosen;
  std::optional<user::Configuration> configuration{};  ///< If it runs the user's kernel.

  /// Such as `upload/buffer-write:2000x2000:f32:new`. The same in every run, on every device.
  [[nodiscard]] std::string id() const;
};

/// The number of warm samples of each case. Without a count, a rule decides.
using Iterations = std::optional<std::uint64_t>;

inline constexpr Size defaultSize{2000, 2000};
inline constexpr std::chrono::seconds defaultTimeout{60};

/// Where the pixels come from, and how long each case is measured.
struct Conditions {
  std::string imageName;  ///< The user's file. Empty for the phantom.
  PhantomVariant phantom = PhantomVariant::modified;
  Iterations iterations;
  Nanos timeout = defaultTimeout;  ///< The longest that a case may go without progress.
  bool previews = true;  ///< Whether the run keeps small pictures of the frame and its results.
};

/// What a run is to say of the user's file.
struct ImageName {
  std::string text{};   ///< Empty for the phantom.
  bool hidden = false;  ///< The run gets neither the name nor a preview.
};

/// What the user asks for. Every list is crossed with the others.
struct Request {
  std::vector<std::string> benchmarks;  ///< Keys or globs.
  std::vector<Size> sizes{defaultSize};
  std::vector<PixelType> pixels{PixelType::f32};
  Conditions conditions{};
  std::map<AnySetting, std::vector<SettingValue>> settings{};  ///< Those that are given.

  /// The values that are given, or else the default if there is one.
  template <class T>
  auto operator[](const Setting<T>& setting) const {
    std::vector<typename Setting<T>::Value> values;
    std::ranges::transform(valuesOf(setting), std::back_inserter(values), setting.unwrap);
    return values;
  }
  [[nodiscard]] std::vector<SettingValue> valuesOf(AnySetting setting) const;

  template <class T>
  void set(const Setting<T>& setting, const std::vector<typename Setting<T>::Value>& values) {
    settings[setting].clear();
    std::ranges::transform(values, std::back_inserter(settings[setting]), setting.wrap);
  }

  /// Takes the user's frame in place of the phantom.
  void useImage(ImageName image, Shape shape);
  [[nodiscard]] ImageName imageName() const { return {conditions.imageName, !conditions.previews}; }
};

struct Plan {
  DeviceInfo device;
  Conditions conditions;
  Shape pictured;  ///< The frame that is shown beside its transpose.
  std::vector<Case> cases;
  std::optional<user::Description> kernel{};  ///< The user's.
  Axes picturedAxes = Axes::xy;               ///< Those that the pictured transpose swaps.

  /// Whether the case is one variant in a search, and so may be dropped for a faster one.
  [[nodiscard]] bool races(std::size_t caseIndex) const;
};

/// Spells out the request's cases and adds the reference copies that they need. Throws InputError
/// for an unknown key, or for a request that the limits, the device or the host cannot hold.
Plan makePlan(const Request& request, const Catalog& catalog, const DeviceInfo& device,
              Bytes hostMemory);

/// The devices that the selectors pick, each once. `all` picks every one, and no selector the
/// default. Throws as `chooseDevice` does.
std::vector<DeviceInfo> chooseDevices(const Inventory& inventory,
                                      std::span<const std::string> selectors);

}  // namespace clferry
