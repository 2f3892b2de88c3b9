#include "core/images/tiff_stack.hpp"

#include <QMap>
#include <QRegularExpression>
#include <QXmlStreamReader>

#include "core/images/tiff_calibration.hpp"

namespace clferry {
namespace {

/// The pages along each of C, Z and T, and their order, with the one that changes first in front.
struct Dimensions {
  QString order = "CZT";
  QMap<QChar, std::uint64_t> counts{};
};

Dimensions ofImageJ(const QString& text, const TiffHandle&) {
  const auto count = [&](const char* key) { return imageJValue(text, key).toULongLong(); };
  return {.counts = {{'C', count("channels")}, {'Z', count("slices")}, {'T', count("frames")}}};
}

/// Of the first image that it describes.
Dimensions ofOme(const QString& text, const TiffHandle& tiff) {
  const auto member = [all = omeAttributes(text)](const QString& key) {
    return all.value(key).toString();
  };
  Dimensions found{member("DimensionOrder").mid(2)};
  for (const QChar axis : std::as_const(found.order))
    found.counts[axis] = member(QString("Size") + axis).toULongLong();
  found.counts['C'] /=
      std::max<std::uint16_t>(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), 1);
  return found;
}

/// tifffile states the array's shape, in which the slices come just before a page's own axes.
Dimensions ofTifffile(const QString& text, const TiffHandle& tiff) {
  const QStringList sides =
      QRegularExpression(R"(^{"shape": \[([\d, ]+)\])").match(text).captured(1).split(", ");
  const qsizetype own = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > 1 ? 3 : 2;
  return {.counts = {{'Z', sides.value(sides.size() - own - 1).toULongLong()}}};
}

}  // namespace

TiffStack stackOf(const TiffHandle& tiff, std::uint64_t pages) {
  const QString text = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
  const Dimensions stated =
      (text.startsWith("ImageJ=") ? ofImageJ : (text.contains("<OME") ? ofOme : ofTifffile))(text,
                                                                                             tiff);
  // A film or a set of channels that has no slices is the volume itself.
  for (const QChar axis : {'Z', 'T', 'C'}) {
    if (stated.counts.value(axis) < 2) continue;
    std::uint64_t apart = 1;
    for (const QChar before : stated.order.section(axis, 0, 0))
      apart *= std::clamp<std::uint64_t>(stated.counts.value(before), 1, pages);
    return {std::min(stated.counts.value(axis), (pages - 1) / apart + 1), apart};
  }
  return {pages};
}

}  // namespace clferry
