#include "core/images/formats/dicom/dicom_slices.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <gdcmDataSet.h>
#include <gdcmSequenceOfItems.h>

#include "core/base/limits.hpp"

namespace clferry::formats {
namespace {

using gdcm::DataSet;
using gdcm::Tag;

std::vector<double> numbersAt(const DataSet& tags, const Tag& tag) {
  std::string text = textAt(tags, tag);
  if (text.empty()) return {};
  std::ranges::replace(text, '\\', ' ');
  std::istringstream words(text);
  return {std::istream_iterator<double>(words), {}};
}

double firstOr(const std::vector<double>& numbers, double otherwise) {
  return numbers.empty() ? otherwise : numbers.front();
}

gdcm::SmartPointer<gdcm::SequenceOfItems> entriesAt(const DataSet& tags, const Tag& sequence) {
  return tags.FindDataElement(sequence) ? tags.GetDataElement(sequence).GetValueAsSQ() : nullptr;
}

/// The tags of one frame. An enhanced file keeps them in groups: its own, or those that all share.
struct FrameTags {
  const DataSet* file;
  const DataSet* shared;
  DataSet own;

  [[nodiscard]] std::vector<double> numbers(const Tag& group, const Tag& tag) const {
    auto found = numbersAt(entryAt(own, group), tag);
    if (found.empty()) found = numbersAt(entryAt(*shared, group), tag);
    return found.empty() ? numbersAt(*file, tag) : found;
  }
};

void readSpacing(const FrameTags& tags, DicomSlice& slice) {
  const Tag measures(0x0028, 0x9110);
  const Tag aspectRatio(0x0028, 0x0034);
  // In the patient; on a detector; on a treatment's image plane; on a scanned film; with no unit.
  for (const auto& [group, tag] : {std::pair(measures, Tag(0x0028, 0x0030)),
                                   {{0x0028, 0x9443}, {0x0018, 0x1164}},
                                   {measures, {0x3002, 0x0011}},
                                   {measures, {0x0018, 0x2010}},
                                   {measures, aspectRatio}}) {
    const std::vector steps = tags.numbers(group, tag);  // From row to row first.
    if (steps.size() != 2 || std::ranges::min(steps) <= 0) continue;
    slice.spacing = {steps[1], steps[0], 1};
    if (tag != aspectRatio) slice.unit = LengthUnit::millimetre;
    break;
  }
  for (const Tag& thicknessThenStep : {Tag(0x0018, 0x0050), Tag(0x0018, 0x0088)}) {
    if (const double step = firstOr(tags.numbers(measures, thicknessThenStep), 0); step != 0)
      slice.spacing[2] = std::abs(step);
  }
}

std::optional<DicomPlane> planeOf(const FrameTags& tags) {
  const std::vector at = tags.numbers({0x0020, 0x9113}, {0x0020, 0x0032});
  const std::vector way = tags.numbers({0x0020, 0x9116}, {0x0020, 0x0037});
  if (at.size() != 3 || way.size() != 6) return std::nullopt;
  DicomPlane plane{{at[0], at[1], at[2]}, {way[0], way[1], way[2]}, {way[3], way[4], way[5]}, 0};
  plane.order = dot(plane.origin, plane.normal());
  const bool sound = std::isfinite(plane.order) && std::abs(lengthOf(plane.normal()) - 1) < 0.1;
  return sound ? std::optional(plane) : std::nullopt;
}

DicomSlice sliceOf(const std::filesystem::path& file, const FrameTags& tags) {
  const auto number = [&](const Tag& tag) { return firstOr(numbersAt(*tags.file, tag), 1); };
  const Tag rescale(0x0028, 0x9145);
  const double doseScale = number({0x3004, 0x000e});
  DicomSlice slice{
      .file = file,
      .number = number({0x0020, 0x0013}),
      .volume = {number({0x0020, 0x0100}), number({0x0018, 0x0086})},
      .localizer = textAt(*tags.file, {0x0008, 0x0008}).find("LOCALIZER") != std::string::npos,
      .plane = planeOf(tags),
      .slope = doseScale != 1 ? doseScale : firstOr(tags.numbers(rescale, {0x0028, 0x1053}), 1),
      .intercept = firstOr(tags.numbers(rescale, {0x0028, 0x1052}), 0)};
  // Some programs write 0 for none.
  if (slice.slope == 0) slice.slope = 1;
  readSpacing(tags, slice);
  return slice;
}

}  // namespace

std::uint64_t frameCountOf(const DataSet& tags) {
  return static_cast<std::uint64_t>(
      std::clamp(firstOr(numbersAt(tags, {0x0028, 0x0008}), 1), 1.0, 1e12));
}

std::vector<DicomSlice> slicesOf(const std::filesystem::path& file, const DataSet& tags) {
  const std::size_t frames = std::min<std::size_t>(frameCountOf(tags), limits::frameSide + 1);
  const DataSet shared = entryAt(tags, {0x5200, 0x9229});
  const auto entries = entriesAt(tags, {0x5200, 0x9230});
  const bool enhanced = entries != nullptr && entries->GetNumberOfItems() == frames;
  const std::vector doseOffsets = numbersAt(tags, {0x3004, 0x000c});
  // A mosaic is many slices side by side, and its position is that of none of them.
  const bool mosaic = textAt(tags, {0x0008, 0x0008}).find("MOSAIC") != std::string::npos;
  std::vector slices(frames, sliceOf(file, {&tags, &shared, {}}));
  for (std::size_t i = 0; i < frames; ++i) {
    DicomSlice& slice = slices[i];
    if (enhanced) {
      slice = sliceOf(file, {&tags, &shared, entries->GetItem(i + 1).GetNestedDataSet()});
    } else if (slice.plane && doseOffsets.size() >= frames) {
      // The offsets start at 0 or at the first frame's z, and either rise or fall.
      const double offset = doseOffsets[i] - doseOffsets[0];
      slice.plane->origin = stepped(slice.plane->origin, slice.plane->normal(), offset);
      slice.plane->order += std::abs(offset);
    } else if (frames > 1 || mosaic) {
      slice.plane.reset();
    }
    slice.frame = i;
  }
  return slices;
}

std::span<const std::byte> bytesAt(const DataSet& tags, const Tag& tag) {
  const gdcm::ByteValue* value =
      tags.FindDataElement(tag) ? tags.GetDataElement(tag).GetByteValue() : nullptr;
  if (value == nullptr) return {};
  return std::as_bytes(std::span(value->GetPointer(), value->GetLength()));
}

std::string textAt(const DataSet& tags, const Tag& tag) {
  std::string text;
  for (const std::byte each : bytesAt(tags, tag)) {
    if (each != std::byte{0}) text += static_cast<char>(each);
  }
  return text.erase(text.find_last_not_of(' ') + 1);
}

DataSet entryAt(const DataSet& tags, const Tag& sequence) {
  const auto entries = entriesAt(tags, sequence);
  if (entries == nullptr || entries->GetNumberOfItems() == 0) return {};
  return entries->GetItem(1).GetNestedDataSet();
}

std::uint16_t wordAt(const DataSet& tags, const Tag& tag, std::size_t index) {
  const auto bytes = bytesAt(tags, tag);
  if (index >= bytes.size() / 2) return 0;
  return static_cast<std::uint16_t>(readChannel(PixelType::u16, bytes, index));
}

}  // namespace clferry::formats
