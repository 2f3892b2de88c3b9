#pragma once

#include <QStringList>
#include <map>
#include <set>

#include "core/base/frames/frame.hpp"
#include "core/run/plan.hpp"

namespace clferry {

inline constexpr const char* customExperiment = "custom";

/// Whether a setting has a check box for each of its words, in place of a text field.
bool isTicked(AnySetting setting);
std::map<AnySetting, QString> usualSettings();

/// All that the settings panel holds. The defaults make a run that works on any device.
struct Choices {
  QString experiment;  ///< An Experiment's id, or `customExperiment`. Empty for the first.
  QStringList customKeys;
  QString device;  ///< As `deviceKey` gives it. Empty for the default device.
  QStringList furtherDevices;
  QString image;  ///< A path. Empty for the phantom.
  QString size = "2000×2000";
  PixelType pixel = PixelType::f32;
  std::set<Memory> memories{Memory::buffer, Memory::image};
  std::set<HostFlag> flags;
  QString iterations = "auto";

  /// As their options take them. An empty one has no tick, or nothing typed.
  std::map<AnySetting, QString> settings = usualSettings();
  PhantomVariant phantom = PhantomVariant::modified;
  std::chrono::seconds timeout = defaultTimeout;

  bool operator==(const Choices&) const = default;
};

/// "Six methods, 2000×2000 f32, NVIDIA H100"
QString titleOf(const Choices& choices, const Plan& plan);

/// Of the image if there is one, else of the largest phantom. Throws InputError.
Shape shapeOf(const Choices& choices, const Frame& image);

/// Leaves out a kind of memory that the device lacks. Throws InputError.
Request requestOf(const Choices& choices, const Catalog& catalog, const DeviceInfo& device,
                  const Frame& image);

}  // namespace clferry
