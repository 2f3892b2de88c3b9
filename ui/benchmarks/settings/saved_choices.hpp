#pragma once

#include "ui/benchmarks/settings/choices.hpp"

// The settings are remembered between starts.
namespace clferry {

/// A saved value that makes no sense gives way to its default.
Choices savedChoices();
void saveChoices(const Choices& choices);

}  // namespace clferry
