#include "core/images/formats/dicom/dicom_files.hpp"

#include <fstream>
#include <map>
#include <regex>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gdcmReader.h>
#include <gdcmUIDs.h>

#include "core/base/numbers.hpp"
#include "core/base/system/room.hpp"
#include "core/base/wording.hpp"

namespace clferry::formats {
namespace {

using std::filesystem::path;

/// Of all a folder's volumes together. Each takes memory, and a header can claim many.
constexpr std::size_t mostSlicesInFolder = 4 * std::size_t{limits::frameSide};

/// ".IMA", or nothing for a name that ends in a number, as an identifier does.
std::string endingOf(const path& file) {
  const std::string ending = file.extension().string();
  return ending.find_first_not_of(".0123456789") == std::string::npos ? "" : ending;
}

std::vector<path> dicomFilesIn(const path& folder) {
  constexpr std::size_t preamble = 128;
  std::vector<path> files;
  // These end before the mark. One that is numbered and named like the slices was cut short.
  std::vector<path> stumps;
  std::set<std::string> endings;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.path().filename().string().starts_with('.')) continue;
    std::ifstream file(entry.path(), std::ios::binary);
    if (!file) throw std::filesystem::filesystem_error("", {errno, std::generic_category()});
    std::string start(preamble + 4, '\0');
    file.read(start.data(), std::ssize(start));
    if (entry.path().extension() == ".dcm" || start.ends_with("DICM")) {
      files.push_back(entry);
      endings.insert(endingOf(entry));
    } else if (!file && start.find_first_not_of('\0') >= preamble &&
               entry.path().filename().string().find_first_of("0123456789") != std::string::npos) {
      stumps.push_back(entry);
    }
  }
  std::ranges::copy_if(stumps, std::back_inserter(files),
                       [&](const path& stump) { return endings.contains(endingOf(stump)); });
  std::ranges::sort(files);
  return files;
}

/// Of a file that states no size. It may be an index or a report, or else it ends too early.
bool lacksItsImage(const gdcm::File& file) {
  gdcm::UIDs kind;
  const bool known = kind.SetFromUID(textAt(file.GetHeader(), {0x0002, 0x0002}).c_str());
  return file.GetDataSet().IsEmpty() ||
         (known && std::string_view(kind.GetName()).find("Image") != std::string_view::npos);
}

/// GDCM reads all of a file's pixels before it tells how many they are.
void checkRoomForFrames(const gdcm::DataSet& tags, std::uint32_t frames) {
  const Size size{wordAt(tags, {0x0028, 0x0011}), wordAt(tags, {0x0028, 0x0010}), frames};
  const PixelLayout layout{
      wordAt(tags, {0x0028, 0x0103}) == 1 ? NumberKind::signedInteger : NumberKind::unsignedInteger,
      divideUp(wordAt(tags, {0x0028, 0x0100}), 8), wordAt(tags, {0x0028, 0x0002})};
  if (size.pixels() > 0) checkRoomFor({size, pixelWith(layout).value_or(PixelType::u8)});
}

/// By their series' identifier.
std::map<std::string, std::vector<DicomSlice>> slicesIn(std::span<const path> files,
                                                        const Reading& reading) {
  const gdcm::Tag pixels(0x7fe0, 0x0010);
  std::map<std::string, std::vector<DicomSlice>> series;
  std::size_t count = 0;
  for (const path& file : files) {
    reading.turnTo(file);
    gdcm::Reader reader;
    reader.SetFileName(file.c_str());
    const bool read = reader.ReadUpToTag(pixels, {pixels});
    const gdcm::DataSet& tags = reader.GetFile().GetDataSet();
    const bool sized = tags.FindDataElement(gdcm::Tag(0x0028, 0x0010));
    if (!read || (!sized && lacksItsImage(reader.GetFile()))) {
      checkSyntaxIsKnown(reader.GetFile());
      throw cutShort("DICOM");
    }
    if (!sized) continue;
    checkRoomForFrames(tags, file == reading.path ? reading.slices.countOf(frameCountOf(tags)) : 1);
    std::vector slices = slicesOf(file, tags);
    count += slices.size();
    if (count > mostSlicesInFolder) {
      throw InputError(fmt::format("with it, the folder is over the limit of {}; split the folder",
                                   countOf(mostSlicesInFolder, "slice")));
    }
    std::ranges::move(slices, std::back_inserter(series[textAt(tags, {0x0020, 0x000e})]));
  }
  reading.turnTo(reading.path);
  return series;
}

}  // namespace

std::vector<DicomSlice> dicomSlicesAt(const Reading& reading) {
  const bool folder = is_directory(reading.path);
  auto found = slicesIn(folder ? dicomFilesIn(reading.path) : std::vector{reading.path}, reading);
  if (found.size() == 1) return std::move(found.begin()->second);
  if (found.empty()) {
    throw InputError(folder ? "it is a folder with no DICOM image directly in it; name a file, or "
                              "the folder of one series"
                            : "it is a DICOM file that holds no image; choose another");
  }
  std::vector<std::string> sizes;
  for (const auto& [identifier, slices] : found) {
    if (sizes.size() < 4)
      sizes.push_back(fmt::format("{} such as '{}'", countOf(slices.size(), "slice"),
                                  slices.front().file.filename().string()));
  }
  throw InputError(fmt::format("it holds {} series ({}); put each in a folder of its own",
                               found.size(), fmt::join(sizes, ", ")));
}

void checkSyntaxIsKnown(const gdcm::File& file) {
  const std::string syntax = textAt(file.GetHeader(), {0x0002, 0x0010});
  if (gdcm::TransferSyntax::GetTSType(syntax.c_str()) != gdcm::TransferSyntax::TS_END) return;
  for (const auto& [pattern, compression] :
       {std::pair(R"(1\.2\.840\.10008\.1\.2\.4\.20[1-5])", "High-Throughput JPEG 2000"),
        {R"(1\.2\.840\.10008\.1\.2\.4\.11[0-2])", "JPEG XL"},
        {R"(1\.2\.840\.10008\.1\.2\.4\.10[0-8](\.1)?)", "MPEG or HEVC video"},
        {R"([\d.]{19,64})", "an unknown scheme"}}) {
    if (syntax.size() > 64 || !std::regex_match(syntax, std::regex(pattern))) continue;
    throw InputError(
        fmt::format("it is compressed with {} (transfer syntax {}), which GDCM cannot decode; save "
                    "it uncompressed",
                    compression, syntax));
  }
}

}  // namespace clferry::formats
