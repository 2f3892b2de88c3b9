#include "core/images/tiff_calibration.hpp"

#include <QXmlStreamReader>

#include <fmt/format.h>

#include "core/images/resolution.hpp"

namespace clferry {
namespace {

Calibration plainCalibration(const TiffHandle& tiff) {
  const auto unit = tiff.field<std::uint16_t>(TIFFTAG_RESOLUTIONUNIT);
  return calibrationByResolution(
      tiff.field<float>(TIFFTAG_XRESOLUTION), tiff.field<float>(TIFFTAG_YRESOLUTION),
      unit == RESUNIT_NONE ? "" : (unit == RESUNIT_INCH ? "inch" : "cm"));
}

Calibration imageJCalibration(const QString& text, const TiffHandle& tiff) {
  const auto unit = [&](const char* key) { return imageJValue(text, key).toStdString(); };
  Triple steps{1.0 / tiff.field<float>(TIFFTAG_XRESOLUTION, 1),
               1.0 / tiff.field<float>(TIFFTAG_YRESOLUTION, 1),
               imageJValue(text, "spacing").toDouble()};
  // With a unit, it leaves out a spacing of 1.
  if (steps[2] == 0) steps[2] = 1;
  Calibration calibration;
  calibration.setSpacing(steps, {unit("unit"), unit("yunit"), unit("zunit")});
  // Its function 0 is a straight line. It stores signed values so.
  if (imageJValue(text, "cf") == "0") {
    calibration.intercept = imageJValue(text, "c0").toDouble();
    calibration.slope = imageJValue(text, "c1").toDouble();
  }
  return calibration;
}

Calibration omeCalibration(const QXmlStreamAttributes& pixels) {
  Triple steps{};
  std::array<std::string, 3> units;
  for (std::size_t i = 0; const QChar axis : {'X', 'Y', 'Z'}) {
    const QString key = QString("PhysicalSize") + axis;
    steps.at(i) = pixels.value(key).toDouble();
    units.at(i++) = pixels.hasAttribute(key + "Unit")
                        ? pixels.value(key + "Unit").toString().toStdString()
                        : "um";
  }
  Calibration calibration;
  calibration.setSpacing(steps, units);
  return calibration;
}

/// The standard has no tag for the step between slices. ImageJ's description has one, but readers
/// then look for all the pixels in one piece, which is not how libtiff writes them.
std::string omeDescription(const Calibration& calibration, Shape shape, std::uint16_t samples) {
  const auto [kind, bytes, channels] = layoutOf(shape.pixel);
  std::string type = bytes == 8 ? "double" : "float";
  if (kind != NumberKind::floating)
    type = fmt::format("{}int{}", isSigned(shape.pixel) ? "" : "u", 8 * bytes);
  std::string steps;
  for (std::size_t i = 0; const char axis : {'X', 'Y', 'Z'}) {
    steps += fmt::format(
        R"( PhysicalSize{0}="{1}" PhysicalSize{0}Unit="{2}")", axis, calibration.spacing.at(i++),
        std::array{"pixel", "m", "mm", "&#181;m"}.at(static_cast<std::size_t>(calibration.unit)));
  }
  return fmt::format(
      R"(<?xml version="1.0" encoding="UTF-8"?>)"
      R"(<OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06"><Image ID="Image:0">)"
      R"(<Pixels ID="Pixels:0" DimensionOrder="XYCZT" Type="{0}" SizeX="{1}" SizeY="{2}" )"
      R"(SizeZ="{3}" SizeC="{4}" SizeT="1"{5}><Channel ID="Channel:0:0" SamplesPerPixel="{4}"/>)"
      R"(<TiffData IFD="0" PlaneCount="{3}"/></Pixels></Image></OME>)",
      type, shape.size.width, shape.size.height, shape.size.depth, samples, steps);
}

void writeSpacing(TiffHandle& tiff, const Calibration& calibration, Shape shape, bool first) {
  const double inCentimetre =
      std::array{1.0, 0.01, 10.0, 1e4}.at(static_cast<std::size_t>(calibration.unit));
  tiff.set(TIFFTAG_RESOLUTIONUNIT,
           calibration.unit == LengthUnit::unknown ? RESUNIT_NONE : RESUNIT_CENTIMETER);
  tiff.set(TIFFTAG_XRESOLUTION, inCentimetre / calibration.spacing[0]);
  tiff.set(TIFFTAG_YRESOLUTION, inCentimetre / calibration.spacing[1]);
  if (!first || !shape.size.isVolume()) return;
  const auto samples = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
  tiff.set(TIFFTAG_IMAGEDESCRIPTION, omeDescription(calibration, shape, samples).c_str());
}

}  // namespace

Calibration calibrationOf(const TiffHandle& tiff) {
  const QString text = tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, "");
  Calibration calibration = plainCalibration(tiff);
  if (text.startsWith("ImageJ=")) {
    calibration = imageJCalibration(text, tiff);
  } else if (const auto pixels = omeAttributes(text); pixels.hasAttribute("PhysicalSizeX")) {
    calibration = omeCalibration(pixels);
  }
  if (const auto turn = tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION);
      turn >= ORIENTATION_LEFTTOP && turn <= ORIENTATION_LEFTBOT)
    calibration.swapAxes(Axes::xy);
  calibration.dropUnsound();
  return calibration;
}

void writeCalibration(TiffHandle& tiff, const Calibration& calibration, Shape shape, bool first) {
  if (calibration.spaced() && calibration.evenSlices) writeSpacing(tiff, calibration, shape, first);
  if (tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > 1) return;
  if (calibration.whiteIsZero) tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE);
  const auto& [red, green, blue] = calibration.palette;
  const auto bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
  if (bits > 16 || red.size() != std::size_t{1} << bits) return;
  tiff.set(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
  tiff.set(TIFFTAG_COLORMAP, red.data(), green.data(), blue.data());
}

QString imageJValue(const QString& description, const QString& key) {
  return description.section('\n' + key + '=', 1, 1).section('\n', 0, 0);
}

QXmlStreamAttributes omeAttributes(const QString& description) {
  QXmlStreamReader xml(description);
  while (!xml.atEnd() && xml.name() != QLatin1String("Pixels")) xml.readNext();
  return xml.attributes();
}

}  // namespace clferry
