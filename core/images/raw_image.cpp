#include "core/images/raw_image.hpp"

#include <QFile>
#include <cmath>

#include <fmt/format.h>

#include "core/base/numbers.hpp"
#include "core/files/save_file.hpp"
#include "core/images/image_structure.hpp"

namespace clferry {

bool hasRawEnding(const QString& path) { return path.endsWith(".raw", Qt::CaseInsensitive); }

std::vector<Shape> shapesThatFit(Bytes length, std::optional<Shape> stated) {
  std::vector<Shape> shapes;
  const auto consider = [&](Bytes width, Bytes height, PixelType pixel) {
    if (std::max(width, height) > limits::frameSide || length == 0 || shapes.size() == 6) return;
    const Shape shape{{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)},
                      pixel};
    if (shape.bytes() == length && std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
  };
  if (stated) {
    const auto [width, height] = stated->size;
    for (const PixelType pixel : allOf<PixelType>()) consider(width, height, pixel);
    consider(width, length / stated->rowBytes(), stated->pixel);
    consider(length / stated->transposed().rowBytes(), height, stated->pixel);
  }
  for (const auto [across, down] : {Size{1, 1}, Size{4, 3}, Size{16, 9}, Size{3, 2}, Size{5, 4}}) {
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

void checkRawLength(Bytes length, Shape stated) {
  checkRoomFor(stated);
  if (length == stated.bytes()) return;
  throw InputError(fmt::format("a {} frame has {} bytes, and the file does not; {}",
                               describe(stated), formatCount(stated.bytes()),
                               whatWouldFit(length, stated)));
}

LoadedImage readRawImage(const QString& path, RawLayout layout) {
  QFile file(path);
  openToRead(file);
  const auto fill = [&](std::span<std::byte> bytes) {
    // NOLINTNEXTLINE(*-reinterpret-cast): Qt's bytes are chars.
    if (file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)) != std::ssize(bytes)) {
      throw InputError(file.errorString().toStdString() + "; save or copy it again");
    }
    if (layout.order == std::endian::native) return;
    const std::size_t step = bytesPerChannel(layout.shape.pixel);
    for (; !bytes.empty(); bytes = bytes.subspan(step)) std::ranges::reverse(bytes.first(step));
  };
  try {
    checkSeekable(file);
    checkRawLength(static_cast<Bytes>(file.size()), layout.shape);
    return {{layout.shape, fill}, {}};
  } catch (const InputError& error) {
    throw readError(path, error.what());
  }
}

}  // namespace clferry
