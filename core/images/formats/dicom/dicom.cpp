// DICOM, by GDCM.

#include <cmath>
#include <fstream>

#include <fmt/format.h>
#include <gdcmPixmapReader.h>

#include "core/base/numbers.hpp"
#include "core/images/formats/dicom/dicom_files.hpp"
#include "core/images/formats/dicom/dicom_series.hpp"
#include "core/images/formats/dicom/dicom_values.hpp"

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

/// One file, whose frames are decoded when the first is asked for.
class DicomFile {
 public:
  DicomFile(std::filesystem::path path, Rescales rescales) : path_(std::move(path)) {
    WatchedFile file;
    std::istream stream(file.open(path_, std::ios::in | std::ios::binary));
    reader_.SetStream(stream);
    const bool read = reader_.Read();
    if (!read) checkSyntaxIsKnown(reader_.GetFile());
    // Inflating reads ahead, past the file's end.
    const bool cut = file.endedInValue() && !syntax().IsEncoded();
    if (!read && !cut && !reader_.GetFile().GetDataSet().FindDataElement(gdcm::Tag(0x7fe0, 0x0010)))
      throw InputError(
          "it is a DICOM file with no whole-number pixels, or is cut short; copy it again, or save "
          "it as NIfTI");
    if (!read || cut) throw cutShort("DICOM");
    recoding_ = recodingOf(reader_.GetPixmap(), reader_.GetFile().GetDataSet(), rescales);
  }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// `slices` are the wanted ones of `all`.
  [[nodiscard]] StoredImage describe(std::span<const DicomSlice> slices, std::uint64_t all,
                                     Slices wanted) const {
    StoredImage stored = storedArray({size().width, size().height, all}, layout(), wanted);
    Calibration& calibration = stored.calibration = calibrationOf(slices);
    calibration.whiteIsZero = reader_.GetPixmap().GetPhotometricInterpretation() ==
                              gdcm::PhotometricInterpretation::MONOCHROME1;
    if (!calibration.evenSlices)
      stored.notices.emplace_back("its slices are not evenly spaced, so some may be missing");
    if (!recoding_) return stored;
    calibration.dropRescale();
    if (!recoding_->notice.empty()) stored.notices.push_back(recoding_->notice);
    return stored;
  }

  [[nodiscard]] Size size() const {
    return {reader_.GetPixmap().GetColumns(), reader_.GetPixmap().GetRows()};
  }
  [[nodiscard]] PixelLayout layout() const {
    return recoding_ ? recoding_->layout : storedLayout(reader_.GetPixmap());
  }

  [[nodiscard]] std::vector<std::byte> frame(const DicomSlice& slice) {
    std::vector stored = storedFrame(slice.frame);
    if (!recoding_) return stored;
    std::vector<std::byte> real(size().pixels() * layout().channels * layout().channelBytes);
    recoding_->apply(stored, slice, real);
    return real;
  }

 private:
  /// With each pixel's channels side by side, and a byte for each pixel of one bit.
  [[nodiscard]] std::vector<std::byte> storedFrame(std::size_t index) {
    const gdcm::Pixmap& image = reader_.GetPixmap();
    if (pixels_.empty()) decode();
    const auto [kind, step, channels] = storedLayout(image);
    const std::size_t bytes = size().pixels() * channels * step;
    const bool bits = image.GetPixelFormat().GetBitsAllocated() == 1;
    if (divideUp((index + 1) * bytes, bits ? 8 : 1) > pixels_.size()) throw cutShort("DICOM");
    const auto all = std::as_bytes(std::span(pixels_));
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
    const PixelLayout stored = storedLayout(image);
    // It would put the bytes of these in the wrong order.
    const bool deepRuns = syntax() == gdcm::TransferSyntax::RLELossless && stored.channels > 1 &&
                          stored.channelBytes > 1;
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
  std::optional<Recoding> recoding_;
  std::vector<char> pixels_;
};

Rescales rescalesOf(std::span<const DicomSlice> slices) {
  const auto scale = [](const DicomSlice& each) { return std::pair(each.slope, each.intercept); };
  return std::ranges::adjacent_find(slices, std::not_equal_to(), scale) == slices.end()
             ? Rescales::shared
             : Rescales::ofEachSlice;
}

}  // namespace

void readDicom(const Reading& reading) {
  const DicomSeries series = seriesOf(dicomSlicesAt(reading));
  const std::uint32_t count = reading.slices.countOf(series.slices.size());
  const auto chosen = std::span(series.slices).subspan(reading.slices.first, count);
  const Rescales rescales = rescalesOf(chosen);
  std::optional<DicomFile> file;
  const auto open = [&](const DicomSlice& slice) {
    if (file && file->path() == slice.file) return;
    reading.turnTo(slice.file);
    file.emplace(slice.file, rescales);
  };
  open(chosen[0]);
  StoredImage stored = file->describe(chosen, series.slices.size(), reading.slices);
  std::ranges::copy(series.notices, std::back_inserter(stored.notices));
  reading.announce(stored);
  // A slice that ends among its tags can look like a stranger.
  std::ranges::for_each(series.strangers, open);
  for (const DicomSlice& slice : chosen) {
    open(slice);
    if (file->size() != stored.size.slice() || file->layout() != stored.layout)
      throw InputError(
          "its size or pixel type is not that of the first slice; take it out of the folder");
    reading.send(file->frame(slice));
  }
}

}  // namespace clferry::formats
