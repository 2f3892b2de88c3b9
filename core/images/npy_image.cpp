#include "core/images/npy_image.hpp"

#include <QFileDevice>
#include <QRegularExpression>
#include <QtEndian>
#include <cstring>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/base/errors.hpp"
#include "core/images/raw_image.hpp"

namespace clferry {
namespace {

struct NpyArray {
  PixelLayout layout;
  std::endian order = std::endian::little;
  std::vector<std::uint64_t> sides{};    ///< Its shape from the last axis to the first.
  std::vector<std::uint64_t> strides{};  ///< In values, along each of those.
  bool columnsFirst = false;             ///< Fortran's order.
};

/// Leaves the file at its first value.
NpyArray readNpyHeader(QFileDevice& file) {
  const bool wideLength = file.read(8).mid(6, 1) != "\x01";
  const QByteArray length = file.read(wideLength ? 4 : 2).leftJustified(4, '\0');
  const QString text = QString::fromLatin1(
      file.read(std::min(qFromLittleEndian<quint32>(length.constData()), 1U << 16)));
  const auto member = [&](const char* pattern) { return QRegularExpression(pattern).match(text); };
  const auto shape = member(R"('shape': *\(([\dL, ]*)\))");
  if (!shape.hasMatch())
    throw InputError("its NumPy header is damaged or cut short; save or copy it again");
  const auto type = member(R"('descr': *'([<>|=])([uibf])(\d\d?)')");
  if (!type.hasMatch())
    throw InputError(
        "its values are not plain numbers; save it with astype('float32'), or another such type");

  const auto kind = QString("uif").indexOf(type.captured(2).replace('b', 'u'));
  NpyArray array{{static_cast<NumberKind>(kind), type.captured(3).toULong()},
                 type.captured(1) == ">" ? std::endian::big : std::endian::little};
  array.columnsFirst = member("'fortran_order': *True").hasMatch();
  for (const auto& side : QRegularExpression(R"(\d+)").globalMatch(shape.captured(1)))
    array.sides.insert(array.sides.begin(), side.captured().toULongLong());
  // Axes that it lacks have one entry.
  array.strides.resize(std::max<std::size_t>(array.sides.size(), 4));
  double values = 1;
  for (std::size_t i = 0; i < array.sides.size() && values < 1e18; ++i) {
    const std::size_t axis = array.columnsFirst ? array.sides.size() - 1 - i : i;
    array.strides[axis] = static_cast<std::uint64_t>(values);
    values *= static_cast<double>(array.sides[axis]);
  }
  if (values * static_cast<double>(array.layout.channelBytes) >
      static_cast<double>(file.bytesAvailable()))
    throw InputError("its NumPy data is cut short; save or copy it again");
  return array;
}

void gather(QFileDevice& file, const NpyArray& array, const StoredImage& stored,
            const ReadOptions& options, std::span<std::byte> bytes) {
  const uchar* all = file.map(file.pos(), file.bytesAvailable());
  if (all == nullptr) throw InputError(file.errorString().toStdString() + "; save it in C order");
  const auto [kind, step, channels] = stored.layout;
  const auto strides = std::span(array.strides).subspan(channels > 1 ? 1 : 0);
  const auto [width, height, depth] = stored.size;
  for (std::size_t row = 0; row < stored.size.rows(); ++row) {
    if (row % height == 0)
      options.progress(static_cast<double>(row) / static_cast<double>(stored.size.rows()));
    const std::size_t start = row % height * strides[1] +
                              (options.slices.value_or(Slices()).first + row / height) * strides[2];
    for (std::size_t i = 0; i < width * channels; ++i, bytes = bytes.subspan(step))
      std::memcpy(
          bytes.data(),
          all + (start + i / channels * strides[0] + i % channels * array.strides[0]) * step, step);
  }
}

}  // namespace

LoadedImage readNpy(QFileDevice& file, const ReadOptions& options) {
  const NpyArray array = readNpyHeader(file);
  PixelLayout layout = array.layout;
  std::vector sides = array.sides;
  // Nothing tells a colour from a very narrow volume, so the pixel type that is asked for decides.
  const bool mayBeColour = sides.size() > 2 && (sides[0] == 3 || sides[0] == 4);
  if (mayBeColour &&
      (options.pixel ? channelCount(*options.pixel) > 1 : pixelWith(layout) == PixelType::u8)) {
    layout.channels = sides[0];
    sides.erase(sides.begin());
  }
  const Slices slices = options.slices.value_or(Slices());
  StoredImage stored = storedArray(sides, layout, slices);
  if (mayBeColour && !options.pixel) {
    stored.notices.emplace_back(
        layout.channels > 1
            ? "its last axis is taken as a colour; --pixel u8 takes it as the width"
            : "its last axis is taken as the width; --pixel rgba32f takes it as a colour");
  }
  return holdPixels(stored, [&](std::span<std::byte> bytes) {
    if (array.columnsFirst) {
      gather(file, array, stored, options, bytes);
    } else {
      const Bytes before = slices.first * stored.sliceBytes();
      file.skip(static_cast<qint64>(before));
      readBytes(file, bytes, options);
    }
    if (array.order != std::endian::native)
      reverseChannels(pixelWith({layout.kind, layout.channelBytes}).value_or(PixelType::f64),
                      bytes);
  });
}

std::string npyHeader(Size size, PixelLayout layout) {
  const auto [kind, bytes, channels] = layout;
  std::vector<std::size_t> sides{size.height, size.width};
  if (size.isVolume()) sides.insert(sides.begin(), size.depth);
  if (channels > 1) sides.push_back(channels);
  const char order = std::endian::native == std::endian::little ? '<' : '>';
  const auto text = fmt::format(
      "{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}), }}", bytes == 1 ? '|' : order,
      std::string_view("uif").at(static_cast<std::size_t>(kind)), bytes, fmt::join(sides, ", "));
  // Version 1.0, and a length that starts the values at byte 128.
  return fmt::format("{}\x01{}v{}{:117}\n", npyMark, '\0', '\0', text);
}

}  // namespace clferry
