#pragma once

#include "core/trace/layer/common/wrapper.hpp"

namespace clferry::layer {

/// The wrapper that saves one launch of the kernel that the environment names, if it names one.
/// core/trace/layer/capture/files.hpp describes how.
void captureLaunch(Table& table);

}  // namespace clferry::layer
