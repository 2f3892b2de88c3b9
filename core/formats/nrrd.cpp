// NRRD, by ITK's NrrdIO.

#include <cmath>
#include <memory>
#include <regex>

#include <NrrdIO.h>

#include "core/formats/formats.hpp"

namespace clferry::formats {
namespace {

enum class NrrdPart : std::uint8_t { header, all };

std::shared_ptr<Nrrd> loadNrrd(const std::filesystem::path& path, NrrdPart part) {
  std::shared_ptr<Nrrd> nrrd(nrrdNew(), nrrdNuke);
  const std::shared_ptr<NrrdIoState> state(nrrdIoStateNew(), nrrdIoStateNix);
  state->skipData = part == NrrdPart::header ? AIR_TRUE : AIR_FALSE;
  if (nrrdLoad(nrrd.get(), path.c_str(), state.get()) == 0) return nrrd;
  for (const char* data : std::span(state->dataFN, state->dataFNArr->len))
    checkDataFile(path, data);
  if (part == NrrdPart::all) throw cutShort("NRRD");
  // The last line of the library's report has the cause.
  const std::shared_ptr<char> report(biffGetDone(NRRD), std::free);
  std::cmatch cause;
  std::regex_search(report.get(), cause, std::regex(R"(\w: ([^\n]{1,160})[^\n]*\n$)"));
  throw InputError("its NRRD header cannot be read (" + cause.str(1) + "); save it again");
}

PixelLayout nrrdLayout(const Nrrd& nrrd) {
  const auto type = static_cast<std::size_t>(nrrd.type);
  const NumberKind integer = std::span(nrrdTypeIsUnsigned)[type] != 0 ? NumberKind::unsignedInteger
                                                                      : NumberKind::signedInteger;
  // A first axis that is no direction in space holds a pixel's channels.
  const int kind = nrrd.axis[0].kind;
  const bool channels = nrrd.dim > 2 && kind != nrrdKindUnknown && nrrdKindIsDomain(kind) == 0;
  return {std::span(nrrdTypeIsIntegral)[type] != 0 ? integer : NumberKind::floating,
          nrrdElementSize(&nrrd), channels ? nrrd.axis[0].size : 1};
}

}  // namespace

void readNrrd(const Reading& reading) {
  const auto header = loadNrrd(reading.path, NrrdPart::header);
  const PixelLayout layout = nrrdLayout(*header);
  std::vector<std::uint64_t> sides;
  Calibration calibration;
  for (unsigned axis = layout.channels > 1 ? 1 : 0; axis < header->dim; ++axis) {
    double spacing = NAN;
    std::array<double, NRRD_SPACE_DIM_MAX> direction{};
    nrrdSpacingCalculate(header.get(), axis, &spacing, direction.data());
    if (sides.size() < 3 && std::isfinite(spacing))
      calibration.spacing.at(sides.size()) = std::abs(spacing);
    sides.push_back(std::span(header->axis)[axis].size);
  }
  StoredImage stored = storedArray(sides, layout, reading.slices);
  stored.calibration = calibration;
  reading.announce(stored);
  reading.sendPartOf(loadNrrd(reading.path, NrrdPart::all)->data, stored);
}

}  // namespace clferry::formats
