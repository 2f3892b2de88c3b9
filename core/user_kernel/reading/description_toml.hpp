#pragma once

#include "core/user_kernel/reading/kernel_file.hpp"

// The TOML form of a kernel's description. docs/kernel-descriptions.md lists its keys.
namespace clferry::user {

inline constexpr int descriptionFormat = 1;

/// All but the source's text. Throws InputError with the line.
KernelFile parseDescription(std::string_view text, const QString& path);

/// For a file at `path`, to which its other files are relative. An argument with no value gets a
/// comment to fill in. `remark` is the first comment.
std::string descriptionText(const KernelFile& file, const QString& path, std::string_view remark);

/// A value that such an argument could have, as it would be typed.
std::string exampleFor(const Parameter& parameter);
/// `sigma = 1.5`, or `in = "frame"`
std::string argumentLine(const std::string& name, const std::string& value);

// These throw InputError.
std::string checkedName(const std::string& name);
/// An argument's, which may be a long list or many bytes, but no long expression.
std::string checkedValue(const std::string& value);
DefineList checkedDefines(DefineList defines);
double checkedTolerance(std::optional<double> tolerance);

}  // namespace clferry::user
