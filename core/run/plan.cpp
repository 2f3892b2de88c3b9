#include "core/run/plan.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/limits.hpp"
#include "core/run/room.hpp"

namespace clferry {
namespace {

/// What is left of the settings for a benchmark that does not take them all.
Settings settingsFor(const BenchmarkInfo& benchmark, Settings settings) {
  for (const AnySetting setting : allSettings()) {
    if (!benchmark.has(setting)) {
      settings.values.erase(setting);
    } else if (!settings.values.contains(setting)) {
      settings.assign(setting, setting.usual());
    }
  }
  if (benchmark.objects.empty()) return settings;
  const bool freshPages = settings[setting::pages] == Pages::fresh;
  // Pages that are new for each frame have no turns to take.
  if (freshPages) settings.values.erase(setting::frames);
  // An object that uses the host's memory is tied to that memory.
  if (benchmark.flag == HostFlag::useHostPtr &&
      (freshPages || settings[setting::frames] == Frames::different)) {
    settings.set(setting::object, ObjectUse::fresh);
  }
  if (std::ranges::count(benchmark.objects, settings[setting::object]) == 0) {
    settings.set(setting::object, benchmark.objects.front());
  }
  return settings;
}

InputError tooManyCases() {
  return InputError{fmt::format(
      "the run would have over {} cases, which is the limit; ask for fewer sizes, pixel types "
      "or benchmarks",
      formatCount(limits::cases))};
}

/// Each of `all` with each of `values`. With no values they stay as they are.
void cross(std::vector<Settings>& all, AnySetting setting, std::span<const SettingValue> values) {
  if (values.empty()) return;
  std::vector<Settings> product;
  for (Settings settings : all) {
    for (const SettingValue& value : values) {
      settings.assign(setting, value);
      if (std::ranges::count(product, settings) == 0) product.push_back(settings);
      if (product.size() > limits::cases) throw tooManyCases();
    }
  }
  all = std::move(product);
}

/// Every combination of the request's settings at one shape.
std::vector<Settings> crossed(const Request& request, Shape shape) {
  std::vector<Settings> all{{shape}};
  for (const Nesting nesting : {Nesting::outer, Nesting::middle, Nesting::inner}) {
    for (const auto& [setting, values] : request.settings) {
      if (setting->nesting == nesting) cross(all, setting, values);
    }
  }
  std::ranges::for_each(all, checkLayout);
  return all;
}

/// A setting that changed nothing would leave the user believing that it had been measured.
void checkTaken(const Settings& settings, const Catalog& chosen, const Catalog& catalog) {
  for (const auto& given : settings.values) {
    const AnySetting setting = given.first;
    const auto takes = [setting](const BenchmarkInfo& each) { return each.has(setting); };
    if (setting->inId == InId::bare || std::ranges::any_of(chosen, takes)) continue;
    const auto example = std::ranges::find_if(catalog, takes);
    throw InputError(
        fmt::format("no chosen benchmark takes the {} setting; leave it out{}", setting->name,
                    example == catalog.end() ? "" : ", or add one such as " + example->key));
  }
}

/// The benchmark's settings, with every value of those that are tried in every way.
std::vector<Settings> casesOf(const BenchmarkInfo& benchmark, const Settings& settings) {
  std::vector own{settingsFor(benchmark, settings)};
  for (const AnySetting setting : benchmark.takes) {
    if (!setting->eachValueIfUnset || settings.values.contains(setting)) continue;
    std::vector<SettingValue> values;
    for (const std::string& word : setting->words) values.push_back(setting.parse(word));
    cross(own, setting, values);
  }
  return own;
}

void addOnce(std::vector<Case>& cases, Case added) {
  const bool there = std::ranges::any_of(cases, [&](const Case& other) {
    return other.settings == added.settings && other.benchmark.key == added.benchmark.key;
  });
  if (there) return;
  if (cases.size() == limits::cases) throw tooManyCases();
  cases.push_back(std::move(added));
}

void addCases(std::vector<Case>& cases, Shape shape, const Request& request, const Catalog& chosen,
              const Catalog& catalog) {
  const std::size_t first = cases.size();
  for (const Settings& settings : crossed(request, shape)) {
    checkTaken(settings, chosen, catalog);
    for (const BenchmarkInfo& benchmark : chosen) {
      const bool named = std::ranges::count(request.benchmarks, benchmark.key) > 0;
      if (benchmark.volumes == Volumes::only && !shape.size.isVolume() && !named) continue;
      for (const Settings& own : casesOf(benchmark, settings))
        addOnce(cases, {benchmark, own, Role::chosen});
    }
  }
  const std::size_t end = cases.size();
  for (const BenchmarkInfo& copy : catalog) {
    for (std::size_t i = first; copy.reference && i < end; ++i) {
      if (cases[i].benchmark.path != copy.path) continue;
      const auto best = Settings{movedPart(cases[i].settings)}
                            .set(setting::object, ObjectUse::reused)
                            .set(setting::frames, cases[i].settings[setting::frames]);
      addOnce(cases, {copy, settingsFor(copy, best), Role::reference});
    }
  }
}

}  // namespace

std::string Case::id() const {
  const Shape shape = settings.shape;
  auto text = fmt::format("{}:{}:{}", benchmark.key, spell(shape.size), name(shape.pixel));
  for (const auto& [setting, value] : settings.values) {
    text += (setting->inId == InId::bare ? ":" : ":" + setting->name + "=") + setting.spell(value);
  }
  if (!configuration) return text;
  text += ":local=" + localOf(*configuration);
  for (const auto& [define, value] : configuration->defines)
    text += fmt::format(":{}={}", define, value);
  return text;
}

// The first is the baseline, whose time every gain needs.
bool Plan::races(std::size_t caseIndex) const {
  const Case& spec = cases.at(caseIndex);
  return caseIndex > 0 && spec.configuration && spec.benchmark.path == Path::onDevice &&
         !conditions.iterations;
}

std::vector<SettingValue> Request::valuesOf(AnySetting setting) const {
  if (settings.contains(setting)) return settings.at(setting);
  const auto usual = setting.usual();
  return usual ? std::vector{*usual} : std::vector<SettingValue>();
}

void Request::useImage(ImageName image, Shape shape) {
  conditions.imageName = image.hidden ? "private image" : std::move(image.text);
  conditions.previews = !image.hidden;
  sizes = {shape.size};
  pixels = {shape.pixel};
}

Plan makePlan(const Request& request, const Catalog& catalog, const DeviceInfo& device,
              Bytes hostMemory) {
  const Catalog chosen = selectBenchmarks(catalog, request.benchmarks);
  // Of several sizes, the one nearest to the default is large enough to look at and quick to send.
  const Size pictured = std::ranges::min(request.sizes, {}, [](Size size) {
    return std::abs(std::log(size.pixels()) - std::log(defaultSize.pixels()));
  });
  Plan plan{device, request.conditions, {pictured, request.pixels.at(0)}, {}};
  plan.picturedAxes = request[setting::axes].at(0);
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  for (const PixelType pixel : request.pixels) {
    for (const Size size : request.sizes) {
      checkFits({{size, pixel}}, chosen, device, hostMemory);
      addCases(plan.cases, {size, pixel}, request, chosen, catalog);
    }
  }
  for (const Case& spec : plan.cases) {
    if (spec.settings[setting::pitch])
      checkFits(spec.settings, {&spec.benchmark, 1}, device, hostMemory);
  }
  return plan;
}

std::vector<DeviceInfo> chooseDevices(const Inventory& inventory,
                                      std::span<const std::string> selectors) {
  if (selectors.empty() || inventory.devices.empty()) return {chooseDevice(inventory, {})};
  std::vector<DeviceInfo> devices;
  const auto add = [&](const DeviceInfo& device) {
    if (std::ranges::count(devices, device.index, &DeviceInfo::index) == 0)
      devices.push_back(device);
  };
  for (const std::string& selector : selectors) {
    if (selector == "all") {
      std::ranges::for_each(inventory.devices, add);
    } else {
      add(chooseDevice(inventory, selector));
    }
  }
  return devices;
}

}  // namespace clferry
