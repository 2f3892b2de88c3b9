#include "core/formats/dicom_series.hpp"

#include <cmath>
#include <fstream>
#include <map>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gdcmReader.h>
#include <gdcmSequenceOfItems.h>

#include "core/base/limits.hpp"
#include "core/base/numbers.hpp"
#include "core/base/wording.hpp"
#include "core/formats/formats.hpp"

namespace clferry::formats {
namespace {

using gdcm::DataSet;
using gdcm::Tag;

std::string textAt(const DataSet& tags, const Tag& tag) {
  const gdcm::ByteValue* value =
      tags.FindDataElement(tag) ? tags.GetDataElement(tag).GetByteValue() : nullptr;
  return value == nullptr ? std::string() : std::string(value->GetPointer(), value->GetLength());
}

std::vector<double> numbersAt(const DataSet& tags, const Tag& tag) {
  std::string text = textAt(tags, tag);
  std::ranges::replace(text, '\\', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<double>(words), {}};
}

/// The tags of one entry of a sequence. Empty if there is no such entry.
DataSet entryAt(const DataSet& tags, const Tag& sequence, std::size_t index = 0) {
  const auto entries =
      tags.FindDataElement(sequence) ? tags.GetDataElement(sequence).GetValueAsSQ() : nullptr;
  if (entries == nullptr || index >= entries->GetNumberOfItems()) return {};
  return entries->GetItem(index + 1).GetNestedDataSet();
}

/// The tags of one frame. An enhanced file keeps them in groups: its own, or those that all share.
struct FrameTags {
  const DataSet* file;
  DataSet own;

  [[nodiscard]] std::vector<double> numbers(const Tag& group, const Tag& tag) const {
    auto found = numbersAt(entryAt(own, group), tag);
    if (found.empty()) found = numbersAt(entryAt(entryAt(*file, {0x5200, 0x9229}), group), tag);
    return found.empty() ? numbersAt(*file, tag) : found;
  }

  [[nodiscard]] double number(const Tag& group, const Tag& tag, double otherwise,
                              std::size_t index = 0) const {
    const std::vector found = numbers(group, tag);
    return index < found.size() ? found[index] : otherwise;
  }
};

Calibration calibrationOf(const FrameTags& tags) {
  const Tag measures(0x0028, 0x9110);
  const Tag spacing(0x0028, 0x0030);  // From row to row first.
  const Tag rescale(0x0028, 0x9145);
  const double thickness = tags.number(measures, {0x0018, 0x0050}, 1);
  return {{tags.number(measures, spacing, 1, 1), tags.number(measures, spacing, 1),
           std::abs(tags.number(measures, {0x0018, 0x0088}, thickness))},
          !tags.numbers(measures, spacing).empty(),
          tags.number(rescale, {0x0028, 0x1053}, 1),
          tags.number(rescale, {0x0028, 0x1052}, 0)};
}

std::optional<double> placeOf(const FrameTags& tags) {
  const std::vector at = tags.numbers({0x0020, 0x9113}, {0x0020, 0x0032});
  const std::vector way = tags.numbers({0x0020, 0x9116}, {0x0020, 0x0037});
  if (at.size() != 3 || way.size() != 6) return std::nullopt;
  return at[0] * (way[1] * way[5] - way[2] * way[4]) + at[1] * (way[2] * way[3] - way[0] * way[5]) +
         at[2] * (way[0] * way[4] - way[1] * way[3]);
}

std::vector<DicomSlice> slicesOf(const std::filesystem::path& file, const DataSet& tags) {
  const auto first = [&](const Tag& tag) {
    const std::vector numbers = numbersAt(tags, tag);
    return numbers.empty() ? 1 : numbers.front();
  };
  const auto frames = static_cast<std::size_t>(
      std::clamp<double>(first({0x0028, 0x0008}), 1, limits::frameSide + 1));
  const Tag perFrame(0x5200, 0x9230);
  const auto entries =
      tags.FindDataElement(perFrame) ? tags.GetDataElement(perFrame).GetValueAsSQ() : nullptr;
  const bool placed = entries != nullptr && entries->GetNumberOfItems() == frames;
  std::vector<DicomSlice> slices;
  for (std::size_t i = 0; i < frames; ++i) {
    const FrameTags own{&tags, placed ? entries->GetItem(i + 1).GetNestedDataSet() : DataSet()};
    slices.push_back({file, i, placed || frames == 1 ? placeOf(own) : std::nullopt,
                      first({0x0020, 0x0013}), calibrationOf(own)});
  }
  return slices;
}

bool hasDicomMark(const std::filesystem::path& path) {
  std::string mark(4, '\0');
  std::ifstream(path).seekg(128).read(mark.data(), std::ssize(mark));
  return mark == "DICM";
}

/// By their series' identifier. A file that holds no image, such as an index, is passed over.
std::map<std::string, std::vector<DicomSlice>> slicesIn(
    std::span<const std::filesystem::path> files) {
  const Tag pixels(0x7fe0, 0x0010);
  std::map<std::string, std::vector<DicomSlice>> series;
  for (const auto& file : files) {
    gdcm::Reader reader;
    reader.SetFileName(file.c_str());
    if (!reader.ReadUpToTag(pixels, {pixels}))
      throw files.size() == 1
          ? cutShort("DICOM")
          : InputError(fmt::format("its file '{}' is damaged or cut short; copy it again",
                                   file.filename().string()));
    const DataSet& tags = reader.GetFile().GetDataSet();
    if (!tags.FindDataElement(Tag(0x0028, 0x0010))) continue;
    std::ranges::move(slicesOf(file, tags),
                      std::back_inserter(series[textAt(tags, {0x0020, 0x000e})]));
  }
  return series;
}

/// Where places repeat, as in a series over time, the first slice at each is kept.
void orderInSpace(DicomSeries& series) {
  constexpr double samePlace = 1e-4;
  std::vector<DicomSlice> slices = series.slices;
  const auto place = [](const DicomSlice& slice) {
    return std::round(slice.place.value() / samePlace) * samePlace;
  };
  std::ranges::stable_sort(slices, {}, place);
  slices.erase(std::ranges::unique(slices, {}, place).begin(), slices.end());
  if (slices.size() == 1) return;  // A film of one place.
  if (slices.size() < series.slices.size())
    series.notices.push_back(firstVolumeNotice(divideUp(series.slices.size(), slices.size())));
  const double step =
      (place(slices.back()) - place(slices.front())) / static_cast<double>(slices.size() - 1);
  const auto uneven = [&](const DicomSlice& a, const DicomSlice& b) {
    return std::abs(place(b) - place(a) - step) > step / 10;
  };
  if (std::ranges::adjacent_find(slices, uneven) != slices.end())
    series.notices.emplace_back("its slices are not evenly spaced, so some may be missing");
  for (DicomSlice& slice : slices) slice.calibration.spacing[2] = step;
  series.slices = std::move(slices);
}

}  // namespace

DicomSeries dicomSeriesAt(const std::filesystem::path& path) {
  std::vector<std::filesystem::path> files{path};
  if (is_directory(path)) {
    files.clear();
    for (const auto& entry : std::filesystem::directory_iterator(path)) {
      const bool hidden = entry.path().filename().string().starts_with('.');
      if (entry.is_regular_file() && !hidden &&
          (entry.path().extension() == ".dcm" || hasDicomMark(entry)))
        files.push_back(entry);
    }
    std::ranges::sort(files);
  }
  const auto found = slicesIn(files);
  if (found.empty()) {
    throw InputError(is_directory(path) ? "it is a folder with no DICOM image directly in it; name "
                                          "a file, or the folder of one series"
                                        : "it is a DICOM file that holds no image; choose another");
  }
  if (found.size() > 1) {
    std::vector<std::string> sizes;
    for (const auto& [identifier, slices] : found) {
      if (sizes.size() < 4)
        sizes.push_back(fmt::format("{} such as '{}'", countOf(slices.size(), "slice"),
                                    slices.front().file.filename().string()));
    }
    throw InputError(fmt::format("it holds {} series ({}); put each in a folder of its own",
                                 found.size(), fmt::join(sizes, ", ")));
  }
  DicomSeries series{found.begin()->second};
  std::ranges::stable_sort(series.slices, {}, &DicomSlice::number);
  if (std::ranges::all_of(series.slices,
                          [](const DicomSlice& each) { return each.place.has_value(); })) {
    orderInSpace(series);
  } else if (files.size() > 1) {
    series.notices.emplace_back(
        "its slices have no positions, so they are in the order of their numbers");
  }
  const auto scale = [](const DicomSlice& each) {
    return std::pair(each.calibration.slope, each.calibration.intercept);
  };
  if (std::ranges::adjacent_find(series.slices, std::not_equal_to(), scale) != series.slices.end())
    series.notices.emplace_back(
        "its slices have rescales of their own, and the first stands for all");
  return series;
}

}  // namespace clferry::formats
