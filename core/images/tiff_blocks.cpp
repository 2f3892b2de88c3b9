#include "core/images/tiff_blocks.hpp"

#include "core/base/numbers.hpp"
#include "core/base/system/host.hpp"
#include "core/images/loaded_image.hpp"
#include "core/images/tiff_grid.hpp"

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
        grid_(tiff) {
    checkRoomFor({grid_.blockSize(), shape.pixel});
  }

  void readInto(std::span<std::byte> frame) const {
    // Fresh pages are zero without being touched, so a size that the file only claims costs
    // nothing.
    const Bytes size = fileRowBytes() * grid_.blockSize().height;
    const auto pages = freshPages(size);
    const std::span samples(pages.get(), size);
    for (std::uint32_t i = 0; i < grid_.count(); ++i) {
      const TiffGrid::Block block = grid_.block(i);
      decode(block, samples);
      place(block, samples, frame);
    }
  }

 private:
  [[nodiscard]] std::size_t perPixel() const { return interleaved_ ? samples_ : 1; }
  [[nodiscard]] Bytes fileRowBytes() const {
    return divideUp(grid_.blockSize().width * perPixel() * type_.bits, 8);
  }

  void decode(const TiffGrid::Block& block, std::span<std::byte> samples) const {
    const auto read = grid_.tiled() ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (block.absent) {
      std::ranges::fill(samples, std::byte{0});
    } else if (read(tiff_->get(), block.number, samples.data(), std::ssize(samples)) < 0) {
      tiff_->refuseAsDamaged();
    }
  }

  void place(const TiffGrid::Block& block, Raw samples, std::span<std::byte> frame) const {
    const std::size_t step = bytesPerPixel(shape_.pixel);
    const std::size_t sampleBytes = type_.bytes();
    const std::size_t width = block.size.width;
    std::vector<std::byte> unpacked(type_.packed() ? width * perPixel() * sampleBytes : 0);
    for (std::size_t y = 0; y < block.size.height; ++y) {
      const auto row =
          frame.subspan(((block.top + y) * shape_.size.width + block.left) * step, width * step);
      Raw line = samples.subspan(y * fileRowBytes());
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
                    block.plane + i % perPixel());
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
    if (type_.bits == 64 && readChannel(shape_.pixel, pixel, index) != value) throw tooWide(value);
    if (samples_ == 3) writeChannel(shape_.pixel, pixel, 3, fullScale(shape_.pixel));
  }

  const TiffHandle* tiff_;
  SampleType type_;
  Shape shape_;
  std::size_t samples_;
  bool interleaved_;
  TiffGrid grid_;
};

}  // namespace

Frame readSamples(const TiffHandle& tiff, const SampleType& type, Shape shape) {
  checkRoomFor(shape);
  const SampleReader reader(tiff, type, shape, tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL));
  return {shape, [&](std::span<std::byte> bytes) { reader.readInto(bytes); }};
}

}  // namespace clferry
