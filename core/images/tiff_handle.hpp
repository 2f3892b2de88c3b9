#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <tiffio.h>

#include "core/base/frames/shape.hpp"

class QIODevice;

namespace clferry {

/// libtiff on a Qt device, with its messages kept off standard error.
class TiffHandle {
 public:
  /// `get()` is null if the file cannot be opened.
  TiffHandle(QIODevice& file, const char* mode);
  ~TiffHandle();
  TiffHandle(const TiffHandle&) = delete;
  TiffHandle& operator=(const TiffHandle&) = delete;
  TiffHandle(TiffHandle&&) = delete;
  TiffHandle& operator=(TiffHandle&&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_; }
  /// Throws InputError with libtiff's first complaint.
  [[noreturn]] void refuseAsDamaged() const;

  // NOLINTBEGIN(*-vararg): libtiff's tags are variadic.
  /// The tag's value, its default by the standard, or else `absent`.
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T absent = {}) const {
    TIFFGetFieldDefaulted(tiff_, tag, &absent);
    return absent;
  }

  [[nodiscard]] Size pageSize() const {
    return {field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), field<std::uint32_t>(TIFFTAG_IMAGELENGTH)};
  }

  /// The offsets of the directories that hang from this one.
  [[nodiscard]] std::vector<std::uint64_t> subDirectories() const {
    std::uint16_t count = 0;
    const std::uint64_t* first = nullptr;
    TIFFGetField(tiff_, TIFFTAG_SUBIFD, &count, &first);
    const std::span offsets(first, count);
    return {offsets.begin(), offsets.end()};
  }

  [[nodiscard]] bool hasPremultipliedAlpha() const {
    std::uint16_t count = 0;
    const std::uint16_t* kinds = nullptr;
    TIFFGetFieldDefaulted(tiff_, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    return count > 0 && *kinds == EXTRASAMPLE_ASSOCALPHA;
  }

  /// Red, green and blue, with 16 bits for each entry. Empty without a palette.
  [[nodiscard]] std::vector<std::span<const std::uint16_t>> palette() const {
    const std::uint16_t* red = nullptr;
    const std::uint16_t* green = nullptr;
    const std::uint16_t* blue = nullptr;
    if (TIFFGetField(tiff_, TIFFTAG_COLORMAP, &red, &green, &blue) == 0) return {};
    const std::size_t count = std::size_t{1} << field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
    return {{red, count}, {green, count}, {blue, count}};
  }

  template <class... Values>
  void set(std::uint32_t tag, Values... values) {
    TIFFSetField(tiff_, tag, values...);
  }
  // NOLINTEND(*-vararg)

 private:
  std::string firstError_;
  TIFF* tiff_ = nullptr;
};

}  // namespace clferry
