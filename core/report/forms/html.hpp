#pragma once

#include "core/report/document.hpp"

namespace clferry::report {

/// A whole page, which needs no other file, no network and no script.
std::string asHtml(const Document& document);

/// Only the markup of its blocks, for the window. A finding's link is `subject:NUMBER`.
/// That to its line is `line:NUMBER`, which is also its anchor.
std::string asLinkedMarkup(const Document& document);

}  // namespace clferry::report
