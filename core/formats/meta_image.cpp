// MetaImage, by ITK's MetaIO.

#include <fmt/format.h>
#include <metaImage.h>

#include "core/formats/formats.hpp"

namespace clferry::formats {
namespace {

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

}  // namespace

void readMetaImage(const Reading& reading) {
  MetaImage image;
  if (!image.Read(reading.path.c_str(), false) || image.NDims() < 1)
    throw InputError("it has no MetaImage header that can be read; save it again");
  const std::span sides(image.DimSize(), static_cast<std::size_t>(image.NDims()));
  StoredImage stored = storedArray({sides.begin(), sides.end()}, metaLayout(image), reading.slices);
  for (std::size_t i = 0; i < std::min<std::size_t>(sides.size(), 3); ++i)
    stored.calibration.spacing.at(i) = image.ElementSpacing(static_cast<int>(i));

  // The data may also follow the header, or lie in a list or a pattern of files.
  const std::string data = image.ElementDataFileName();
  if (data != "LOCAL" && data != "Local" && data != "local" && !data.starts_with("LIST") &&
      data.find('%') == std::string::npos)
    checkDataFile(reading.path, data);
  reading.announce(stored);
  if (!image.Read(reading.path.c_str())) throw cutShort("MetaImage");
  image.ElementByteOrderFix();
  reading.sendPartOf(image.ElementData(), stored);
}

}  // namespace clferry::formats
