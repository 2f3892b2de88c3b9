#pragma once

#include "core/report/document.hpp"
#include "core/user_kernel/why/why.hpp"

// Why a kernel is slow, in words and tables, for the terminal, a page and the window.
namespace clferry::user {

/// A CPU's lead. A finding's subject is its place here.
std::vector<KernelCause> causesInOrder(const Counted& counted);
bool isOfCpu(std::size_t place, const Counted& counted);

/// Gives the picture of a cause, or an empty one.
using DrawCause = std::function<report::Picture(const KernelCause&, bool ofCpu)>;

/// The causes, each kind of device under its heading, with what was simulated.
report::Document causesOf(const Counted& counted, const DrawCause& draw = {});
/// What each line costs. Empty without counts.
report::Document linesOf(const Counted& counted);

/// A row's subject is its place among the what-ifs.
report::Table whatIfTableOf(const Why& why);
/// Which rewrite to take, or that none gains. Empty until one has been measured.
std::string whatIfVerdictOf(const Why& why);
std::string sentenceOf(const Roofline& roofline);

struct WhyPictures {
  DrawCause ofCause{};
  report::Picture roofline{};
};

/// All of it. Without pictures, as for a terminal, it has only the best rewrite's source, and that
/// only if it is short.
report::Document documentOf(const Why& why, const std::optional<WhyPictures>& pictures = {});

}  // namespace clferry::user
