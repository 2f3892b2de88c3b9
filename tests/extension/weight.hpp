#pragma once

#include "core/base/settings.hpp"

// Stands for the end of core/base/settings.hpp. The build includes it in every file of this folder.
namespace clferry::setting {

// NOLINTNEXTLINE(bugprone-throwing-static-initialization,cert-err58-cpp)
inline const Setting<std::uint32_t> weight({
    .name = "weight",
    .label = "Weight",
    .help = "The mirror image's share of a blend, in percent",
    .usual = "50",
    .range = {0, 100},
});

}  // namespace clferry::setting
