#pragma once

#include <span>

#include "core/devices/doctor/facts.hpp"

// Questions about one driver, or a few.
namespace clferry::doctor {

struct Vendor {
  std::string_view library;  ///< Part of the library's file name.
  std::string_view name;
  std::string_view stem;      ///< Of its usual .icd file.
  std::string_view whenIdle;  ///< What to check when it finds no device.
};

/// By the library's name. One that is not known has no name.
Vendor vendorOf(const Driver& driver);

/// "the NVIDIA driver libnvidia-opencl.so.1"
std::string titleOf(const Driver& driver);

/// Its .icd file, or else its variable.
const std::string& sourceOf(const Driver& driver);

/// What its probe showed, to follow its title: "crashes (the worker died by signal 11)".
std::string healthOf(const Driver& driver);

bool works(const Driver& driver);

/// It takes every other driver down with it.
bool isFatal(const Driver& driver);

bool sameLibrary(const Driver& one, const Driver& other);

/// Every registered driver, then each other library that is installed and is not one of those.
std::vector<Driver> distinctDrivers(std::span<const Driver> drivers);

}  // namespace clferry::doctor
