#include "ui/benchmarks/settings/choices.hpp"

#include "core/base/errors.hpp"
#include "core/run/experiment.hpp"
#include "core/run/options.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

std::string typed(const QString& text) { return QString(text).remove(' ').toLower().toStdString(); }

std::vector<Size> sizesOf(const Choices& choices) {
  Request request;
  setOption(request, FrameOption::size, typed(choices.size));
  return request.sizes;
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
  keys = keysFor(experimentNamed(choices.experiment.toStdString(), catalog), memories,
                 choices.flags, catalog, device);
  if (keys.empty()) throw InputError("there is nothing to measure; tick Buffer or Image");
  return keys;
}

}  // namespace

bool isTicked(AnySetting setting) { return setting->list && !setting->words.empty(); }

std::map<AnySetting, QString> usualSettings() {
  std::map<AnySetting, QString> all;
  for (const AnySetting setting : allSettings()) {
    const QString ticks =
        setting->eachValueIfUnset ? joinedText(setting->words, ',') : qtText(setting->usual);
    all[setting] = isTicked(setting) ? ticks : QString();
  }
  return all;
}

QString titleOf(const Choices& choices, const Plan& plan) {
  const Catalog first{plan.cases.at(0).benchmark};
  const std::string experiment =
      choices.experiment == customExperiment
          ? "Custom"
          : experimentNamed(choices.experiment.toStdString(), first).title;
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
  request.conditions = {{}, choices.phantom, {}, choices.timeout};
  setOption(request, RunOption::iterations, choices.iterations.trimmed().toLower().toStdString());
  const auto usual = usualSettings();
  for (const auto& [setting, text] : choices.settings) {
    if (text == usual.at(setting)) continue;
    if (!typed(text).empty()) {
      setOption(request, setting, typed(text));
    } else if (isTicked(setting)) {
      throw InputError("a setting under Advanced has no tick; tick " +
                       joinedText(setting->words, ',').replace(",", " or ").toStdString());
    }
  }
  return request;
}

}  // namespace clferry
