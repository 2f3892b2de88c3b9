#pragma once

#include <string>
#include <vector>

#include "core/base/frames/shape.hpp"
#include "core/images/tiff_handle.hpp"

namespace clferry {

/// The strips or tiles of the current page.
class TiffGrid {
 public:
  struct Block {
    std::uint32_t left = 0;
    std::uint32_t top = 0;
    Size size;  ///< Of the part that lies within the page.
    std::uint16_t plane = 0;
    std::uint32_t number = 0;
    bool absent = false;  ///< A sparse file leaves out the blocks that are all zero.
  };

  explicit TiffGrid(const TiffHandle& tiff);

  [[nodiscard]] bool tiled() const { return tiled_; }
  [[nodiscard]] Size blockSize() const { return block_; }
  [[nodiscard]] std::uint32_t count() const;
  /// Throws InputError if the file does not list it.
  [[nodiscard]] Block block(std::uint32_t number) const;

  /// Tells of the absent blocks, if there are any.
  [[nodiscard]] std::vector<std::string> notices() const;

 private:
  const TiffHandle* tiff_;
  bool tiled_;
  Size page_;
  Size block_;
};

}  // namespace clferry
