#include "core/files/images/tiff_blocks.hpp"

#include "core/files/images/image_file.hpp"
#include "core/model/numbers.hpp"
#include "core/system/host.hpp"

namespace clferry {
namespace {

using Raw = std::span<const std::byte>;

class SampleReader {
 public:
  SampleReader(const TiffHandle& tiff, const SampleType& type, Shape shape, std::size_t samples)
      : tiff_(&tiff),
        type_(type),
        shape_(shape),
        samples_(samples),
        interleaved_(tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG),
        tiled_(TIFFIsTiled(tiff.get()) != 0),
        block_(tiled_ ? Size{tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                             tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)}
                      : Size{shape.size.width,
                             std::min(tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP),
                                      shape.size.height)}) {
    checkRoomFor({block_, shape.pixel});
  }

  void readInto(std::span<std::byte> frame) const {
    // Fresh pages are zero without being touched, so a size that the file only claims costs
    // nothing.
    const Bytes size = fileRowBytes() * block_.height;
    const auto pages = freshPages(size);
    const std::span block(pages.get(), size);
    const auto planes = static_cast<std::uint16_t>(samples_ / perPixel());
    for (std::uint16_t plane = 0; plane < planes; ++plane) {
      for (std::uint32_t top = 0; top < shape_.size.height; top += block_.height) {
        for (std::uint32_t left = 0; left < shape_.size.width; left += block_.width) {
          decode(block, left, top, plane);
          place(block, frame, left, top, plane);
        }
      }
    }
  }

 private:
  [[nodiscard]] std::size_t perPixel() const { return interleaved_ ? samples_ : 1; }
  [[nodiscard]] Bytes fileRowBytes() const {
    return divideUp(block_.width * perPixel() * type_.bits, 8);
  }

  void decode(std::span<std::byte> block, std::uint32_t left, std::uint32_t top,
              std::uint16_t plane) const {
    TIFF* tiff = tiff_->get();
    const auto size = std::ssize(block);
    const auto got =
        tiled_ ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, plane), block.data(),
                                     size)
               : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block.data(), size);
    if (got < 0) tiff_->refuseAsDamaged();
  }

  void place(Raw block, std::span<std::byte> frame, std::size_t left, std::size_t top,
             std::size_t plane) const {
    const std::size_t step = bytesPerPixel(shape_.pixel);
    const std::size_t sampleBytes = type_.bytes();
    const std::size_t width = std::min<std::size_t>(block_.width, shape_.size.width - left);
    const std::size_t height = std::min<std::size_t>(block_.height, shape_.size.height - top);
    std::vector<std::byte> unpacked(type_.packed() ? width * perPixel() * sampleBytes : 0);
    for (std::size_t y = 0; y < height; ++y) {
      const auto row = frame.subspan(((top + y) * shape_.size.width + left) * step, width * step);
      Raw line = block.subspan(y * fileRowBytes());
      if (type_.packed()) {
        unpackSamples(line, type_.bits, unpacked);
        line = unpacked;
      }
      if (sampleBytes == bytesPerChannel(shape_.pixel) &&
          perPixel() == channelCount(shape_.pixel)) {
        std::ranges::copy(line.first(row.size()), row.begin());
        continue;
      }
      for (std::size_t i = 0; i < width * perPixel(); ++i) {
        placeSample(line.subspan(i * sampleBytes), row.subspan(i / perPixel() * step),
                    plane + i % perPixel());
      }
    }
  }

  void placeSample(Raw sample, std::span<std::byte> pixel, std::size_t index) const {
    const double value = type_.value(sample) / type_.divisor(shape_.pixel);
    const auto put = [&](std::size_t channel) {
      writeChannel(shape_.pixel, pixel, channel, value);
    };
    if (samples_ == 2) {  // Grey and alpha.
      for (std::size_t channel = index * 3; channel < 3 + index; ++channel) put(channel);
      return;
    }
    put(index);
    if (samples_ == 3) writeChannel(shape_.pixel, pixel, 3, fullScale(shape_.pixel));
  }

  const TiffHandle* tiff_;
  SampleType type_;
  Shape shape_;
  std::size_t samples_;
  bool interleaved_;
  bool tiled_;
  Size block_;
};

}  // namespace

Frame readSamples(const TiffHandle& tiff, const SampleType& type, Shape shape) {
  checkRoomFor(shape);
  const SampleReader reader(tiff, type, shape, tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL));
  return {shape, [&](std::span<std::byte> bytes) { reader.readInto(bytes); }};
}

}  // namespace clferry
