#pragma once

#include "core/engine/workload.hpp"

// The workloads that only move pixels.
namespace clferry::workloads {

/// The frame arrives as it is, or the region that the case has.
const Workload& copy();
const Workload& transpose();

}  // namespace clferry::workloads
