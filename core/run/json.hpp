#pragma once

#include <string>
#include <string_view>

#include "core/run/events.hpp"
#include "core/user_kernel/description/signature.hpp"

namespace clferry {

/// The newest version of the run file's format. It rises when older readers could misread a newer
/// file.
inline constexpr int runFormat = 3;

// Each value is one line of JSON, the same in every locale. Pixels are left out. The decoders
// throw std::invalid_argument with the cause, or InputError for a newer format.

std::string encode(const Event& event);
std::string encode(const Assignment& assignment);
std::string encode(const Catalog& catalog);
std::string encode(const Inventory& inventory);
std::string encode(const user::BuildOrder& order);
std::string encode(const user::BuildReport& report);

Event decodeEvent(std::string_view line);
Assignment decodeAssignment(std::string_view line);
Catalog decodeCatalog(std::string_view line);
Inventory decodeInventory(std::string_view line);
user::BuildOrder decodeBuildOrder(std::string_view line);
user::BuildReport decodeBuildReport(std::string_view line);

}  // namespace clferry
