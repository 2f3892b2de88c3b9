#pragma once

// The JSON form of a description. A member's name is its key in run files.

#include "core/base/json_values.hpp"
#include "core/user_kernel/description/signature.hpp"

namespace clferry {

inline void to_json(nlohmann::json& to, const Element& from) { to = describe(from); }
inline void from_json(const nlohmann::json& from, Element& to) {
  const auto element = elementNamed(from.get<std::string>());
  if (!element) throw std::invalid_argument(from.dump() + " is not a type of OpenCL C");
  to = *element;
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ClImageFormat, order, type)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StructField, offset, scalar)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StructLayout, bytes, fields)

}  // namespace clferry

namespace clferry::user {

// Older run files lack `structure` and `fixedSize`.
// NOLINTBEGIN(misc-const-correctness): the macro's own variable.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Buffer, name, holds, type, image, size, start,
                                                expect, structure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Parameter, name, kind, typeName, type, readOnly,
                                                constant, structure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Argument, parameter, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, kernel, range, offset, local, arguments, usesLocalMemory,
                                   requiresGroup)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Description, name, source, options, buffers,
                                                launches, reference, roundUp, tolerance, fixedSize)
// NOLINTEND(misc-const-correctness)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Define, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Configuration, local, defines)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Signature, name, parameters, requiredGroup, localMemory,
                                   dimensions, accesses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildOrder, device, source, options, sets)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildReport, built, log, kernels, ownDefine)

}  // namespace clferry::user
