#pragma once

#include "core/report/document.hpp"
#include "core/user_kernel/report/tuning.hpp"

namespace clferry::user {

/// Every configuration and rival, the fastest first. A row's subject is its case.
report::Table configurationsOf(const Tuning& tuning);

/// The fastest configurations, the heat map, what was checked, what failed, and the verdict.
report::Document documentOf(const Tuning& tuning);

}  // namespace clferry::user
