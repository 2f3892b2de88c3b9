#pragma once

#include "core/report/document.hpp"

namespace clferry::report {

/// Sentences are broken at `width` columns. With none, each stays on one line, where grep finds it.
std::string forTerminal(const Document& document, std::optional<std::size_t> width = {});

}  // namespace clferry::report
