#pragma once

#include <QStringList>
#include <set>

#include "core/model/frames/frame.hpp"
#include "core/model/plan.hpp"

namespace clferry {

inline constexpr const char* customExperiment = "custom";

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

  std::set<ObjectUse> objects{ObjectUse::fresh};
  std::set<Pages> pages{Pages::touched};
  std::set<ContextScope> contexts{ContextScope::device};
  QString hostOffsets;
  QString pitch;
  QString region;
  QString workGroups;
  QString radii;
  std::set<Reads> reads{Reads::rows, Reads::columns, Reads::neighbourhood};
  PhantomVariant phantom = PhantomVariant::modified;
  std::chrono::seconds timeout = defaultTimeout;

  bool operator==(const Choices&) const = default;
};

/// Names a device in a way that outlasts the installing of other drivers.
QString deviceKey(const DeviceInfo& device);

/// The chosen device if it is there, else the default one. Throws NoDeviceError.
const DeviceInfo& deviceOf(const Choices& choices, const Inventory& inventory);

/// The chosen device, then the further ones that are there.
std::vector<DeviceInfo> devicesOf(const Choices& choices, const Inventory& inventory);

/// "Six methods, 2000×2000 f32, NVIDIA H100"
QString titleOf(const Choices& choices, const Plan& plan);

/// Of the image if there is one, else of the largest phantom. Throws InputError.
Shape shapeOf(const Choices& choices, const Frame& image);

/// Leaves out a kind of memory that the device lacks. Throws InputError.
Request requestOf(const Choices& choices, const Catalog& catalog, const DeviceInfo& device,
                  const Frame& image);

}  // namespace clferry
