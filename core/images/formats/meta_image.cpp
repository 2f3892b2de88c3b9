// MetaImage, by ITK's MetaIO.

#include <fstream>
#include <iostream>
#include <regex>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <metaImage.h>

#include "core/images/formats/formats.hpp"

namespace clferry::formats {
namespace {

/// MetaIO takes data that ends early or is damaged for whole, and at most prints a line.
class CheckedMetaImage : public MetaImage {
 public:
  /// After the header has been read. `data` is the file that holds the pixels.
  bool readWhole(const std::filesystem::path& header, const std::filesystem::path& data) {
    std::ifstream start(header, std::ios::binary);
    const bool local = data == header && MetaImage().ReadStream(0, &start, false);
    const std::streamoff before = local ? static_cast<std::streamoff>(start.tellg()) : 0;
    if (CompressedData() && !data.empty() &&
        std::cmp_less(file_size(data), before + m_CompressedDataSize))
      return false;
    std::stringbuf complaints;
    std::streambuf* usual = std::cerr.rdbuf(&complaints);
    const bool read = Read(header.c_str());
    std::cerr.rdbuf(usual);
    return read && !std::regex_search(complaints.str(), std::regex("failed|not read|cannot open"));
  }
};

PixelLayout metaLayout(const MetaImage& image) {
  const std::string_view type = std::span(MET_ValueTypeName)[image.ElementType()];
  int bytes = 0;
  MET_SizeOfType(image.ElementType(), &bytes);
  const NumberKind integer =
      type.starts_with("MET_U") ? NumberKind::unsignedInteger : NumberKind::signedInteger;
  return {type.starts_with("MET_FLOAT") || type.starts_with("MET_DOUBLE") ? NumberKind::floating
                                                                          : integer,
          static_cast<std::size_t>(bytes),
          static_cast<std::size_t>(image.ElementNumberOfChannels())};
}

/// ITK, whose format it is, takes lengths as millimetres and the world's axes as DICOM's.
Calibration metaCalibration(const MetaImage& image) {
  const auto axes = static_cast<std::size_t>(std::min(image.NDims(), 3));
  Triple spacing{};
  std::ranges::copy(std::span(image.ElementSpacing(), axes), spacing.begin());
  Calibration calibration{.slope = image.ElementToIntensityFunctionSlope(),
                          .intercept = image.ElementToIntensityFunctionOffset()};
  const bool hasUnit = image.DistanceUnits() != MET_DISTANCE_UNITS_UNKNOWN;
  const double factor =
      calibration.setSpacing(spacing, {hasUnit ? image.DistanceUnitsName() : "mm"});
  std::array steps = unitSteps;
  Triple origin{};
  for (std::size_t axis = 0; axis < axes; ++axis) {
    origin.at(axis) = factor * image.Offset(static_cast<int>(axis));
    for (std::size_t i = 0; i < axes; ++i) {
      steps.at(axis).at(i) = factor * spacing.at(axis) *
                             image.TransformMatrix(static_cast<int>(axis), static_cast<int>(i));
    }
  }
  calibration.placement = fromLeftBackHead(steps, origin);
  return calibration;
}

}  // namespace

void readMetaImage(const Reading& reading) {
  CheckedMetaImage image;
  if (!image.Read(reading.path.c_str(), false) || image.NDims() < 1)
    throw InputError("it has no MetaImage header that can be read; save it again");
  const std::span sides(image.DimSize(), static_cast<std::size_t>(image.NDims()));
  StoredImage stored = storedArray({sides.begin(), sides.end()}, metaLayout(image), reading.slices);
  stored.calibration = metaCalibration(image);
  stored.calibration.startAtSlice(reading.slices.first);

  // The data may also follow the header, or lie in a list or a pattern of files.
  const std::string data = image.ElementDataFileName();
  std::filesystem::path holder;
  if (data == "LOCAL" || data == "Local" || data == "local") {
    holder = reading.path;
  } else if (!data.starts_with("LIST") && data.find('%') == std::string::npos) {
    checkDataFile(reading.path, data);
    holder = reading.path.parent_path() / data;
  }

  reading.announce(stored);
  if (!image.readWhole(reading.path, holder)) throw cutShort("MetaImage");
  image.ElementByteOrderFix();
  reading.sendPartOf(image.ElementData(), stored);
}

}  // namespace clferry::formats
