#include "ui/settings/choices.hpp"

#include <QFileInfo>

#include "core/model/errors.hpp"
#include "core/model/experiment.hpp"
#include "core/model/options.hpp"
#include "ui/labels.hpp"

namespace clferry {
namespace {

std::string typed(const QString& text) { return QString(text).remove(' ').toLower().toStdString(); }

std::vector<Size> sizesOf(const Choices& choices) {
  Request request;
  setOption(request, Option::size, typed(choices.size));
  return request.sizes;
}

template <NamedEnum E>
std::vector<E> atLeastOne(const std::set<E>& ticked) {
  if (ticked.empty())
    throw InputError("a setting under Advanced has no tick; tick " + nameList<E>(" or "));
  return {ticked.begin(), ticked.end()};
}

std::vector<std::string> keysOf(const Choices& choices, const Catalog& catalog,
                                const DeviceInfo& device, Shape shape) {
  std::vector<std::string> keys;
  if (choices.experiment == customExperiment) {
    for (const QString& key : choices.customKeys) keys.push_back(key.toStdString());
    if (keys.empty()) throw InputError("no benchmark is ticked; tick at least one in the list");
    return keys;
  }
  auto memories = choices.memories;
  // If nothing else is left, the cases stay in, and their rows say what the device lacks.
  if (memories.contains(Memory::buffer) && whyUnsupported(device, Memory::image, shape)) {
    memories.erase(Memory::image);
  }
  keys =
      keysFor(experimentNamed(choices.experiment.toStdString()), memories, choices.flags, catalog);
  if (keys.empty()) throw InputError("there is nothing to measure; tick Buffer or Image");
  return keys;
}

}  // namespace

QString deviceKey(const DeviceInfo& device) {
  return qtText(device.platform.name + "/" + std::to_string(device.indexInPlatform) + "/" +
                device.name);
}

const DeviceInfo& deviceOf(const Choices& choices, const Inventory& inventory) {
  const auto found = std::ranges::find(inventory.devices, choices.device, deviceKey);
  return found == inventory.devices.end() ? chooseDevice(inventory, {}) : *found;
}

std::vector<DeviceInfo> devicesOf(const Choices& choices, const Inventory& inventory) {
  std::vector devices{deviceOf(choices, inventory)};
  for (const DeviceInfo& each : inventory.devices) {
    if (each.index == devices.front().index) continue;
    if (choices.furtherDevices.contains(deviceKey(each))) devices.push_back(each);
  }
  return devices;
}

QString titleOf(const Choices& choices, const Plan& plan) {
  const std::string experiment = choices.experiment == customExperiment
                                     ? "Custom"
                                     : experimentNamed(choices.experiment.toStdString()).title;
  return qtText(experiment + ", " + describe(plan.pictured) + ", " + plan.device.name);
}

Shape shapeOf(const Choices& choices, const Frame& image) {
  if (!image.empty()) return image.shape();
  return {std::ranges::max(sizesOf(choices), {}, &Size::pixels), choices.pixel};
}

Request requestOf(const Choices& choices, const Catalog& catalog, const DeviceInfo& device,
                  const Frame& image) {
  const Shape shape = shapeOf(choices, image);
  Request request;
  request.benchmarks = keysOf(choices, catalog, device, shape);
  request.sizes = image.empty() ? sizesOf(choices) : std::vector{shape.size};
  request.pixels = {shape.pixel};
  request.objects = atLeastOne(choices.objects);
  request.conditions = {
      QFileInfo(choices.image).fileName().toStdString(), choices.phantom, {}, choices.timeout};
  request.pages = atLeastOne(choices.pages);
  request.contexts = atLeastOne(choices.contexts);
  if (choices.reads != Choices().reads) request.reads = atLeastOne(choices.reads);
  setOption(request, Option::iterations, choices.iterations.trimmed().toLower().toStdString());
  for (const auto& [option, text] : {std::pair{Option::hostOffset, choices.hostOffsets},
                                     {Option::pitch, choices.pitch},
                                     {Option::region, choices.region},
                                     {Option::workGroup, choices.workGroups},
                                     {Option::radius, choices.radii}}) {
    if (!typed(text).empty()) setOption(request, option, typed(text));
  }
  return request;
}

}  // namespace clferry
