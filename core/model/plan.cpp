#include "core/model/plan.hpp"

#include <cmath>

#include <fmt/format.h>

#include "core/model/errors.hpp"
#include "core/model/limits.hpp"
#include "core/model/room.hpp"

namespace clferry {
namespace {

/// What is left of the settings for a benchmark that does not take them all.
Settings settingsFor(const BenchmarkInfo& benchmark, Settings settings) {
  for (const Setting setting : allOf<Setting>()) {
    if (!benchmark.has(setting)) settings.reset(setting);
  }
  if (benchmark.has(Setting::radius)) settings.radius = settings.radius.value_or(defaultRadius);
  // An object that uses the host's memory cannot outlive it.
  if (benchmark.flag == HostFlag::useHostPtr && settings.pages == Pages::fresh) {
    settings.object = ObjectUse::fresh;
  }
  if (benchmark.objects.empty()) {
    settings.object.reset();
  } else if (std::ranges::count(benchmark.objects, settings.object) == 0) {
    settings.object = benchmark.objects.front();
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
template <class Member, class Value>
void cross(std::vector<Settings>& all, Member Settings::* member,
           const std::vector<Value>& values) {
  if (values.empty()) return;
  std::vector<Settings> product;
  for (Settings settings : all) {
    for (const Value& value : values) {
      settings.*member = value;
      if (std::ranges::count(product, settings) == 0) product.push_back(settings);
      if (product.size() > limits::cases) throw tooManyCases();
    }
  }
  all = std::move(product);
}

/// Every combination of the request's settings at one shape.
std::vector<Settings> crossed(const Request& request, Shape shape) {
  const auto pitch = request.pitch == shape.rowBytes() ? std::nullopt : request.pitch;
  std::vector<Settings> all{{.shape = shape, .pitch = pitch, .region = request.region}};
  cross(all, &Settings::context, request.contexts);
  cross(all, &Settings::pages, request.pages);
  cross(all, &Settings::hostOffset, request.hostOffsets);
  cross(all, &Settings::workGroup, request.workGroups);
  cross(all, &Settings::radius, request.radii);
  cross(all, &Settings::reads, request.reads);
  cross(all, &Settings::object, request.objects);
  std::ranges::for_each(all, checkLayout);
  return all;
}

/// A setting that changed nothing would leave the user believing that it had been measured.
void checkTaken(const Settings& settings, const Catalog& chosen, const Catalog& catalog) {
  for (const Setting setting : allOf<Setting>()) {
    const auto takes = [setting](const BenchmarkInfo& each) { return each.has(setting); };
    if (settings.valueOf(setting).empty() || std::ranges::any_of(chosen, takes)) continue;
    const auto example = std::ranges::find_if(catalog, takes);
    throw InputError(
        fmt::format("no chosen benchmark takes the {} setting; leave it out{}", name(setting),
                    example == catalog.end() ? "" : ", or add one such as " + example->key));
  }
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
      std::vector own{settingsFor(benchmark, settings)};
      if (benchmark.has(Setting::reads) && !settings.reads) {
        cross(own, &Settings::reads, allOf<Reads>());
      }
      for (const Settings& each : own) addOnce(cases, {benchmark, each, Role::chosen});
    }
  }
  const std::size_t end = cases.size();
  for (const BenchmarkInfo& copy : catalog) {
    for (std::size_t i = first; copy.reference && i < end; ++i) {
      if (cases[i].benchmark.path != copy.path) continue;
      const Settings best{cases[i].settings.moved(), ObjectUse::reused};
      addOnce(cases, {copy, settingsFor(copy, best), Role::reference});
    }
  }
}

}  // namespace

std::string Case::id() const {
  const Shape shape = settings.shape;
  auto text = fmt::format("{}:{}x{}:{}", benchmark.key, shape.size.width, shape.size.height,
                          name(shape.pixel));
  if (settings.object) text += fmt::format(":{}", name(*settings.object));
  for (const Setting setting : allOf<Setting>()) {
    const std::string value = settings.valueOf(setting);
    if (!value.empty()) text += fmt::format(":{}={}", name(setting), value);
  }
  return text;
}

void Request::useImage(std::string imageName, Shape shape) {
  conditions.imageName = std::move(imageName);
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
  // Cases of one shape stay together, so a pass over the plan makes each frame only once.
  for (const PixelType pixel : request.pixels) {
    for (const Size size : request.sizes) {
      checkFits({{size, pixel}}, chosen, device, hostMemory);
      addCases(plan.cases, {size, pixel}, request, chosen, catalog);
    }
  }
  for (const Case& spec : plan.cases) {
    if (spec.settings.pitch) checkFits(spec.settings, {&spec.benchmark, 1}, device, hostMemory);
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
