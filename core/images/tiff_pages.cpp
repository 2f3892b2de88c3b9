#include "core/images/tiff_pages.hpp"

#include <QRegularExpression>
#include <algorithm>

namespace clferry {
namespace {

bool isFullPage(const TiffHandle& tiff) {
  constexpr std::uint32_t lesser = FILETYPE_REDUCEDIMAGE | FILETYPE_MASK;
  return (tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE) & lesser) == 0;
}

/// Looks at the directory, and then at those that hang from it.
bool findFullPage(const TiffHandle& tiff, std::uint64_t directory) {
  const auto isFullAt = [&](std::uint64_t offset) {
    if (TIFFSetSubDirectory(tiff.get(), offset) == 0) tiff.refuseAsDamaged();
    return isFullPage(tiff);
  };
  return isFullAt(directory) || std::ranges::any_of(tiff.subDirectories(), isFullAt);
}

/// One directory can stand for a whole stack: ImageJ and tifffile say so in its description.
std::uint64_t pagesOfDirectory(const TiffHandle& tiff) {
  static const QRegularExpression stated(
      R"(^ImageJ=.*?\nimages=(\d+)|^{"shape": \[(\d+)(?:, \d+){2}].*"truncated": true)",
      QRegularExpression::DotMatchesEverythingOption);
  const auto match = stated.match(tiff.field<const char*>(TIFFTAG_IMAGEDESCRIPTION, ""));
  return std::max<std::uint64_t>((match.captured(1) + match.captured(2)).toULongLong(),
                                 tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH));
}

}  // namespace

TiffPages goToFirstPage(const TiffHandle& tiff) {
  std::uint64_t pages = TIFFNumberOfDirectories(tiff.get());
  if (!isFullPage(tiff)) {
    std::vector<std::uint64_t> directories{TIFFCurrentDirOffset(tiff.get())};
    while (TIFFReadDirectory(tiff.get()) != 0) {
      directories.push_back(TIFFCurrentDirOffset(tiff.get()));
    }
    const auto leadsToPage = [&](std::uint64_t offset) { return findFullPage(tiff, offset); };
    pages = static_cast<std::uint64_t>(std::ranges::count_if(directories, leadsToPage));
    if (std::ranges::none_of(directories, leadsToPage)) {
      if (TIFFSetSubDirectory(tiff.get(), directories.front()) == 0) tiff.refuseAsDamaged();
      return {.reducedOnly = true};
    }
  }
  return {std::max({pages, pagesOfDirectory(tiff), std::uint64_t{1}})};
}

std::vector<std::uint64_t> pageDirectories(const TiffHandle& tiff, std::uint64_t most) {
  std::vector<std::uint64_t> pages;
  for (bool more = TIFFSetDirectory(tiff.get(), 0) != 0; more && pages.size() < most;) {
    const std::uint64_t directory = TIFFCurrentDirOffset(tiff.get());
    if (isFullPage(tiff) || findFullPage(tiff, directory))
      pages.push_back(TIFFCurrentDirOffset(tiff.get()));
    if (TIFFCurrentDirOffset(tiff.get()) != directory) TIFFSetSubDirectory(tiff.get(), directory);
    more = TIFFLastDirectory(tiff.get()) == 0;
    if (more && pages.size() < most && TIFFReadDirectory(tiff.get()) == 0) tiff.refuseAsDamaged();
  }
  return pages;
}

}  // namespace clferry
