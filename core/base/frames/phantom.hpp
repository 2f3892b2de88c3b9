#pragma once

#include "core/base/frames/frame.hpp"

namespace clferry {

enum class PhantomVariant : std::uint8_t { modified, original };
constexpr auto namesOf(PhantomVariant) { return names("modified", "original"); }

/// The Shepp-Logan phantom, of ellipsoids in a volume. Float types hold its values; integer types
/// put the skull at their largest value. Colour types are grey and opaque.
Frame makePhantom(Shape shape, PhantomVariant variant = PhantomVariant::modified);

}  // namespace clferry
