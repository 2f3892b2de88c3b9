#include "core/images/raw_image.hpp"

#include <QFile>
#include <cmath>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/images/image_structure.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {

bool hasRawEnding(const QString& path) { return path.endsWith(".raw", Qt::CaseInsensitive); }

std::vector<Shape> shapesThatFit(Bytes length, std::optional<Shape> stated) {
  std::vector<Shape> shapes;
  const auto consider = [&](Bytes width, Bytes height, PixelType pixel, Bytes depth = 1) {
    if (std::max({width, height, depth}) > limits::frameSide || length == 0 || shapes.size() == 6)
      return;
    const Shape shape{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                       static_cast<std::uint32_t>(depth)},
                      pixel};
    if (shape.bytes() == length && std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
  };
  if (stated) {
    const auto [width, height, depth] = stated->size;
    consider(width, height, stated->pixel, depth);
    // Of the types that have one size, the first stands for all.
    for (const PixelType pixel : allOf<PixelType>()) {
      if (shapes.empty()) consider(width, height, pixel, depth);
    }
    consider(width, height, stated->pixel, length / stated->sliceBytes());
    consider(width, length / stated->rowBytes(), stated->pixel);
    consider(length / stated->transposed().rowBytes(), height, stated->pixel);
  }
  for (const auto [across, down, deep] :
       {Size{1, 1}, Size{4, 3}, Size{16, 9}, Size{3, 2}, Size{5, 4}}) {
    for (const PixelType pixel : {PixelType::f32, PixelType::u16, PixelType::u8, PixelType::f64}) {
      const Bytes units = length / (bytesPerPixel(pixel) * across * down);
      const auto scale = static_cast<Bytes>(std::sqrt(static_cast<double>(units)));
      consider(scale * across, scale * down, pixel);
    }
  }
  return shapes;
}

std::string whatWouldFit(Bytes length, std::optional<Shape> stated) {
  std::string list;
  const auto shapes = shapesThatFit(length, stated);
  for (const Shape& shape : shapes) {
    if (!list.empty()) list += shape == shapes.back() ? " or " : ", ";
    list += describe(shape);
  }
  return fmt::format("its {} bytes {}", formatCount(length),
                     list.empty() ? "fit no likely frame, so look for a header or padded rows"
                                  : "would fit " + list);
}

void checkRawLength(Bytes length, Shape stated, Slices wanted) {
  checkRoomFor(stated.withDepth(wanted.countOf(stated.size.depth)));
  if (length == stated.bytes()) return;
  throw InputError(fmt::format("a {} frame has {} bytes, and the file does not; {}",
                               describe(stated), formatCount(stated.bytes()),
                               whatWouldFit(length, stated)));
}

void readBytes(QIODevice& file, std::span<std::byte> bytes, const ReadOptions& options) {
  for (auto rest = bytes; !rest.empty();) {
    options.progress(1 - static_cast<double>(rest.size()) / static_cast<double>(bytes.size()));
    // NOLINTNEXTLINE(*-reinterpret-cast): Qt's bytes are chars.
    const qint64 got = file.read(reinterpret_cast<char*>(rest.data()),
                                 std::min<qint64>(std::ssize(rest), 16 << 20));
    if (got <= 0) throw InputError("its data is cut short; save or copy it again");
    rest = rest.subspan(static_cast<std::size_t>(got));
  }
}

LoadedImage readRawImage(const QString& path, RawLayout layout, const ReadOptions& options) {
  QFile file(path);
  openToRead(file);
  const Slices slices = options.slices.value_or(Slices());
  const auto fill = [&](std::span<std::byte> bytes) {
    const Bytes before = slices.first * layout.shape.sliceBytes();
    file.seek(static_cast<qint64>(before));
    readBytes(file, bytes, options);
    if (layout.order != std::endian::native) reverseChannels(layout.shape.pixel, bytes);
  };
  try {
    checkSeekable(file);
    checkRawLength(static_cast<Bytes>(file.size()), layout.shape, slices);
    const std::uint32_t depth = layout.shape.size.depth;
    return {.frame = {layout.shape.withDepth(slices.countOf(depth)), fill},
            .notices = {},
            .slicesInFile = depth};
  } catch (const InputError& error) {
    throw readError(path, error.what());
  }
}

}  // namespace clferry
