#pragma once

#include "core/devices/doctor/diagnosis.hpp"

// A diagnosis in words, the same for the terminal and the window.
namespace clferry::doctor {

struct Section {
  std::string title;
  std::vector<Detail> rows;
};

/// The loader, the drivers, the devices and the device nodes.
std::vector<Section> sectionsOf(const Diagnosis& diagnosis);

/// "1 device can be used, and there are 2 problems."
std::string verdictOf(const Diagnosis& diagnosis);

/// Who can take each step, and its command.
std::vector<Detail> stepsOf(const Problem& problem);

/// How long a step without root lasts. Empty if there is no such step.
std::string footnoteOf(const Diagnosis& diagnosis);

/// The cause and the handiest step, in one line for an error message or a banner.
std::string summaryOf(const Problem& problem);

}  // namespace clferry::doctor
