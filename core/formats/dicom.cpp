// DICOM, by GDCM. The values are the stored ones, with no rescale, palette or colour conversion.

#include <cmath>
#include <fstream>

#include <fmt/format.h>
#include <gdcmPixmapReader.h>

#include "core/base/numbers.hpp"
#include "core/formats/dicom_series.hpp"
#include "core/formats/formats.hpp"

namespace clferry::formats {
namespace {

/// GDCM pads a value that the file ends in, without a word.
class WatchedFile : public std::filebuf {
 public:
  [[nodiscard]] bool endedInValue() const { return endedInValue_; }

 protected:
  std::streamsize xsgetn(char* to, std::streamsize count) override {
    constexpr std::streamsize tagAndLength = 12;
    const std::streamsize got = std::filebuf::xsgetn(to, count);
    endedInValue_ = endedInValue_ || (got < count && count > tagAndLength);
    return got;
  }

  // It goes back to read a wrongly labelled file in another way.
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
    endedInValue_ = endedInValue_ && from != std::ios::beg;
    return std::filebuf::seekoff(offset, from, mode);
  }

 private:
  bool endedInValue_ = false;
};

PixelLayout dicomLayout(const gdcm::PixelFormat& format) {
  const auto type = format.GetScalarType();
  const bool floating = type == gdcm::PixelFormat::FLOAT32 || type == gdcm::PixelFormat::FLOAT64;
  const NumberKind integer = format.GetPixelRepresentation() == 1 ? NumberKind::signedInteger
                                                                  : NumberKind::unsignedInteger;
  return {floating ? NumberKind::floating : integer, divideUp(format.GetBitsAllocated(), 8),
          format.GetSamplesPerPixel()};
}

std::vector<std::string> noticesOf(gdcm::PhotometricInterpretation meaning) {
  using Meaning = gdcm::PhotometricInterpretation;
  if (meaning == Meaning::MONOCHROME1)
    return {"it stores white as 0; its values are kept, so it looks inverted"};
  if (meaning == Meaning::PALETTE_COLOR)
    return {"its palette is not applied, so its values are the stored ones"};
  if (meaning == Meaning::YBR_FULL || meaning == Meaning::YBR_FULL_422)
    return {"its YCbCr values are kept, so its colours look wrong"};
  return {};
}

/// One file, whose frames are decoded when the first is asked for.
class DicomFile {
 public:
  explicit DicomFile(std::filesystem::path path) : path_(std::move(path)) {
    WatchedFile file;
    std::istream stream(file.open(path_, std::ios::in | std::ios::binary));
    reader_.SetStream(stream);
    const bool read = reader_.Read();
    // Inflating reads ahead, past the file's end.
    const bool cut = file.endedInValue() && !syntax().IsEncoded();
    if (!read && !cut && !reader_.GetFile().GetDataSet().FindDataElement(gdcm::Tag(0x7fe0, 0x0010)))
      throw InputError(
          "it is a DICOM file with no whole-number pixels, or is cut short; copy it again, or save "
          "it as NIfTI");
    if (!read || cut) throw cutShort("DICOM");
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  [[nodiscard]] StoredImage describe(std::uint64_t slices, Slices wanted) const {
    const gdcm::Pixmap& image = reader_.GetPixmap();
    StoredImage stored = storedArray({image.GetColumns(), image.GetRows(), slices},
                                     dicomLayout(image.GetPixelFormat()), wanted);
    stored.notices = noticesOf(image.GetPhotometricInterpretation());
    return stored;
  }

  /// With each pixel's channels side by side, and a byte for each pixel of one bit.
  [[nodiscard]] std::vector<std::byte> frame(std::size_t index, const StoredImage& stored) {
    const gdcm::Pixmap& image = reader_.GetPixmap();
    if (pixels_.empty()) decode();
    const std::size_t bytes = stored.sliceBytes();
    const bool bits = image.GetPixelFormat().GetBitsAllocated() == 1;
    if (divideUp((index + 1) * bytes, bits ? 8 : 1) > pixels_.size()) throw cutShort("DICOM");
    const auto all = std::as_bytes(std::span(pixels_));
    const auto [kind, step, channels] = stored.layout;
    if (!bits && (channels == 1 || image.GetPlanarConfiguration() == 0))
      return {&all[index * bytes], &all[index * bytes] + bytes};
    std::vector<std::byte> frame(bytes);
    for (std::size_t i = 0; i < bytes; ++i) {
      const std::size_t at = index * bytes + i / step % channels * (bytes / channels) +
                             i / step / channels * step + i % step;
      frame[i] = bits ? all[at / 8] >> (at % 8) & std::byte{1} : all[at];
    }
    return frame;
  }

 private:
  [[nodiscard]] const gdcm::TransferSyntax& syntax() const {
    return reader_.GetFile().GetHeader().GetDataSetTransferSyntax();
  }

  void decode() {
    const gdcm::Pixmap& image = reader_.GetPixmap();
    pixels_.resize(image.GetBufferLength());
    // GDCM pads pixels that are fewer than the header says, too.
    const gdcm::ByteValue* plain = image.GetDataElement().GetByteValue();
    const bool halved =
        image.GetPhotometricInterpretation() == gdcm::PhotometricInterpretation::YBR_FULL_422;
    if (plain != nullptr && !halved && image.GetPixelFormat().GetBitsAllocated() % 8 == 0 &&
        plain->GetLength() < pixels_.size())
      throw cutShort("DICOM");
    const PixelLayout layout = dicomLayout(image.GetPixelFormat());
    // It would put the bytes of these in the wrong order.
    const bool deepRuns = syntax() == gdcm::TransferSyntax::RLELossless && layout.channels > 1 &&
                          layout.channelBytes > 1;
    if (deepRuns || !image.GetBuffer(pixels_.data())) {
      throw InputError(fmt::format(
          "GDCM cannot decode its pixels, of the transfer syntax {}; save it uncompressed",
          syntax().GetString()));
    }
    mendWords(image.GetPixelFormat());
  }

  void mendWords(const gdcm::PixelFormat& format) {
    const auto bytes = std::as_writable_bytes(std::span(pixels_));
    // GDCM turns each half of a 32-bit value around by itself.
    if (format.GetBitsAllocated() == 32 && syntax() == gdcm::TransferSyntax::ExplicitVRBigEndian) {
      reverseChannels(PixelType::u16, bytes);
      reverseChannels(PixelType::u32, bytes);
    }
    // Compressed data may lack the sign that the header states.
    if (format.GetScalarType() != gdcm::PixelFormat::INT16 || !syntax().IsEncapsulated()) return;
    const double span = std::exp2(format.GetBitsStored());
    for (std::size_t i = 0; i < bytes.size() / 2; ++i) {
      if (const double value = readChannel(PixelType::i16, bytes, i); value >= span / 2)
        writeChannel(PixelType::i16, bytes, i, value - span);
    }
  }

  std::filesystem::path path_;
  gdcm::PixmapReader reader_;
  std::vector<char> pixels_;
};

/// In a folder, a message says which file it is about.
auto aboutFile(const DicomSlice& slice, const Reading& reading, const auto& work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (slice.file == reading.path) throw;
    throw InputError(
        fmt::format("of its file '{}': {}", slice.file.filename().string(), error.what()));
  }
}

}  // namespace

void readDicom(const Reading& reading) {
  const DicomSeries series = dicomSeriesAt(reading.path);
  const std::uint32_t count = reading.slices.countOf(series.slices.size());
  const auto chosen = std::span(series.slices).subspan(reading.slices.first, count);
  auto file =
      aboutFile(chosen[0], reading, [&] { return std::make_unique<DicomFile>(chosen[0].file); });
  StoredImage stored = file->describe(series.slices.size(), reading.slices);
  stored.calibration = chosen[0].calibration;
  std::ranges::copy(series.notices, std::back_inserter(stored.notices));
  reading.announce(stored);
  for (const DicomSlice& slice : chosen) {
    aboutFile(slice, reading, [&] {
      if (file->path() != slice.file) file = std::make_unique<DicomFile>(slice.file);
      const StoredImage own = file->describe(series.slices.size(), reading.slices);
      if (own.size != stored.size || own.layout != stored.layout)
        throw InputError(
            "its size or pixel type is not that of the first slice; take it out of the folder");
      reading.send(file->frame(slice.frame, stored));
    });
  }
}

}  // namespace clferry::formats
