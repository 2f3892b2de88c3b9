#pragma once

#include "core/user_kernel/description/rewrite.hpp"

// Rewrites change the user's own text, so that what was measured is what the user can take.
namespace clferry::user {

/// The description with the configuration's rewrite carried out, for frames of that size. Throws
/// Unsupported, with the reason, for a rewrite that is not safe for these kernels.
Description rewritten(Description description, const Configuration& configuration, Size frame);

/// The launch's integer arguments that can become constants, with their values.
std::vector<Define> constantsOf(const Launch& launch, const Description& description,
                                const Configuration& configuration, Size frame);

/// Whether the launch's kernel steps through its data by the size of its range.
bool loopsOverItsData(const Launch& launch, const Description& description);
/// Whether it has local memory or barriers, or asks for its place within a group.
bool knowsItsGroup(const Launch& launch, const Description& description);
/// By its text.
bool requiresAGroup(const Launch& launch, const Description& description);
/// Takes out the kernel's reqd_work_group_size and the launch's local size. Lines stay in place.
void freeGroupOf(Launch& launch, std::string& source);

/// The -D options that have a value.
std::vector<Define> definesIn(std::string_view options);
std::string withoutDefine(std::string_view options, std::string_view name);

}  // namespace clferry::user
