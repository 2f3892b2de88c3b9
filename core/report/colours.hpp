#pragma once

#include <array>
#include <cstdint>

namespace clferry::report {

/// As 0xRRGGBB, by the numbers that charts and bars give them.
inline constexpr std::array<std::uint32_t, 8> colours{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                                      0x56b4e9, 0xd55e00, 0x8a8a8a, 0xc9bc1f};

}  // namespace clferry::report
