#include "core/images/tiff_stack.hpp"

#include <QMap>
#include <QRegularExpression>
#include <QXmlStreamReader>

namespace clferry {
namespace {

/// The pages along each of C, Z and T, and their order, with the one that changes first in front.
struct Dimensions {
  QString order = "CZT";
  QMap<QChar, std::uint64_t> counts{};
  Calibration calibration{};
};

Calibration calibrationIn(const QString& unit, std::array<double, 3> spacing) {
  static const QMap<QString, double> millimetres{{"nm", 1e-6},     {"µm", 1e-3},       {"um", 1e-3},
                                                 {"micron", 1e-3}, {"\\u00B5m", 1e-3}, {"mm", 1},
                                                 {"cm", 10},       {"m", 1000}};
  for (double& step : spacing) step = step > 0 ? step * millimetres.value(unit, 1) : 1;
  return {spacing, millimetres.contains(unit)};
}

Dimensions ofImageJ(const QString& text, const TiffHandle& tiff) {
  QMap<QString, QString> members;
  for (const QString& line : text.split('\n'))
    members[line.section('=', 0, 0)] = line.section('=', 1);
  const auto step = [&](std::uint32_t tag) {
    return 1.0 / std::max(tiff.field<float>(tag, 1), 1e-9F);
  };
  return {.counts = {{'C', members["channels"].toULongLong()},
                     {'Z', members["slices"].toULongLong()},
                     {'T', members["frames"].toULongLong()}},
          .calibration =
              calibrationIn(members["unit"], {step(TIFFTAG_XRESOLUTION), step(TIFFTAG_YRESOLUTION),
                                              members["spacing"].toDouble()})};
}

/// Of the first image that it describes.
Dimensions ofOme(const QString& text, const TiffHandle& tiff) {
  QXmlStreamReader xml(text);
  while (!xml.atEnd() && xml.name() != QLatin1String("Pixels")) xml.readNext();
  const auto member = [all = xml.attributes()](const QString& key) {
    return all.value(key).toString();
  };
  Dimensions found{member("DimensionOrder").mid(2)};
  for (const QChar axis : std::as_const(found.order))
    found.counts[axis] = member(QString("Size") + axis).toULongLong();
  found.counts['C'] /=
      std::max<std::uint16_t>(tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL), 1);
  if (member("PhysicalSizeX").isEmpty()) return found;
  found.calibration =
      calibrationIn(member("PhysicalSizeXUnit").isEmpty() ? "µm" : member("PhysicalSizeXUnit"),
                    {member("PhysicalSizeX").toDouble(), member("PhysicalSizeY").toDouble(),
                     member("PhysicalSizeZ").toDouble()});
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
    return {std::min(stated.counts.value(axis), (pages - 1) / apart + 1), apart,
            stated.calibration};
  }
  return {pages, 1, stated.calibration};
}

}  // namespace clferry
