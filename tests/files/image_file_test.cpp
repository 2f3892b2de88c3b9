#include "core/images/image_file.hpp"

#include <QImage>
#include <QLoggingCategory>
#include <QtEndian>

#include <gmock/gmock.h>
#include <sys/resource.h>

#include "core/base/frames/conversion.hpp"
#include "core/images/image_writer.hpp"
#include "core/images/raw_image.hpp"
#include "core/images/tiff_handle.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using test::refusal;
using testing::ElementsAre;
using testing::HasSubstr;

class ImageFile : public testing::Test {
 protected:
  Frame throughFile(const QString& name, const Frame& frame) {
    writeImage(scratch_.path(name), frame);
    return readImage(scratch_.path(name)).frame;
  }

  LoadedImage savedByQt(const QString& name, const QImage& image) {
    image.save(scratch_.path(name));
    return readImage(scratch_.path(name));
  }

  /// A 20×18 TIFF in big-endian tiles, in which sample `s` of pixel (x, y) is x + 100y + 5000s - 7.
  LoadedImage tiledTiff(int samples, int format, int planes, int pages = 1) {
    QFile file(scratch_.path("tiled.tif"));
    EXPECT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Truncate));
    {
      TiffHandle tiff(file, "wb");
      for (int page = 0; page < pages; ++page) writePage(tiff, samples, format, planes);
    }
    file.close();
    return readImage(file.fileName());
  }

  static void writePage(TiffHandle& tiff, int samples, int format, int planes) {
    const std::map<std::uint32_t, int> tags{
        {TIFFTAG_IMAGEWIDTH, 20},
        {TIFFTAG_IMAGELENGTH, 18},
        {TIFFTAG_TILEWIDTH, 16},
        {TIFFTAG_TILELENGTH, 16},
        {TIFFTAG_BITSPERSAMPLE, 16},
        {TIFFTAG_SAMPLESPERPIXEL, samples},
        {TIFFTAG_SAMPLEFORMAT, format},
        {TIFFTAG_COMPRESSION, COMPRESSION_LZW},
        {TIFFTAG_PLANARCONFIG, planes > 1 ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
        {TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB}};
    for (const auto& [tag, value] : tags) tiff.set(tag, value);
    const int together = samples / planes;
    for (int tile = 0; tile < 4 * planes; ++tile) {
      std::vector<std::int16_t> values;
      values.reserve(1024);
      for (int i = 0; i < 256 * together; ++i) {
        const int x = tile % 2 * 16 + i / together % 16;
        const int y = tile / 2 % 2 * 16 + i / together / 16;
        values.push_back(
            static_cast<std::int16_t>(x + 100 * y + 5000 * (tile / 4 + i % together) - 7));
      }
      TIFFWriteEncodedTile(tiff.get(), static_cast<std::uint32_t>(tile), values.data(),
                           std::ssize(values) * 2);
    }
    TIFFWriteDirectory(tiff.get());
  }

  /// One strip of these bytes, whatever the tags claim.
  QString tiffWith(std::map<std::uint32_t, int> tags, QByteArray strip) {
    tags.insert({{TIFFTAG_IMAGELENGTH, 1}, {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}});
    QFile file(scratch_.path("strip.tif"));
    EXPECT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Truncate));
    TiffHandle tiff(file, "w");
    for (const auto& [tag, value] : tags) tiff.set(tag, value);
    if (tags.at(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE) {
      const std::vector<std::uint16_t> entries(256, 1000);
      tiff.set(TIFFTAG_COLORMAP, entries.data(), entries.data(), entries.data());
    }
    TIFFWriteRawStrip(tiff.get(), 0, strip.data(), strip.size());
    return file.fileName();
  }

  /// A small grey image in one of Qt's formats.
  QByteArray smallFile(const QString& name) {
    throughFile("small.png", test::noise({{24, 16}, PixelType::u8}));
    QImage(scratch_.path("small.png")).save(scratch_.path(name));
    return scratch_.read(name);
  }

  std::string cause(const QByteArray& content) {
    return refusal([&] { readImage(scratch_.write("bad", content)); });
  }

  test::Scratch scratch_;
};

TEST_F(ImageFile, TiffKeepsEveryPixelTypeAndPngThoseThatItHas) {
  for (const PixelType pixel : allOf<PixelType>()) {
    const Frame frame = test::noise({{33, 7}, pixel});
    // A colour file is read as rgba8 unless the user says otherwise.
    const Frame read = pixel == PixelType::rgb8 ? converted(frame, PixelType::rgba8) : frame;
    EXPECT_EQ(throughFile("a.tif", frame), read) << name(pixel);
    if (isFloat(pixel) || isSigned(pixel) || pixel == PixelType::u32) {
      EXPECT_THAT(refusal([&] { throughFile("a.png", frame); }),
                  HasSubstr("end the name with .tif"));
    } else {
      EXPECT_EQ(throughFile("a.PNG", frame), read) << name(pixel);
    }
  }
}

TEST_F(ImageFile, SixteenBitColourKeepsItsValuesThroughFloats) {
  QImage image(3, 2, QImage::Format_RGBA64);
  image.fill(QColor::fromRgba64(1, 257, 65534, 30000));
  const LoadedImage loaded = savedByQt("deep.png", image);
  EXPECT_NEAR(loaded.frame.value(2, 1, 2) * 65535, 65534, 0.01);
  EXPECT_THAT(loaded.notices, ElementsAre(HasSubstr("rgba32f")));
  writeImage(scratch_.path("again.png"), loaded.frame);
  EXPECT_EQ(QImage(scratch_.path("again.png")), image);
}

TEST_F(ImageFile, APaletteGivesItsColoursAndAGreyOneStaysGrey) {
  QImage image(5, 3, QImage::Format_Indexed8);
  image.setColorTable({qRgb(200, 200, 200), qRgb(17, 17, 17)});
  image.fill(1);
  const Frame grey = savedByQt("grey.png", image).frame;
  EXPECT_EQ(formatPixel(grey.shape().pixel, grey.pixel(4, 2)), "17");
  image.setColor(1, qRgb(1, 2, 3));
  const Frame colour = savedByQt("colour.bmp", image).frame;
  EXPECT_EQ(formatPixel(colour.shape().pixel, colour.pixel(4, 2)), "(1, 2, 3, 255)");
}

TEST_F(ImageFile, JpegIsReadAndTheContentCountsNotTheName) {
  QImage image(16, 8, QImage::Format_Grayscale8);
  image.fill(QColor(90, 90, 90));
  EXPECT_EQ(savedByQt("flat.jpg", image).frame.shape(), (Shape{{16, 8}, PixelType::u8}));
  EXPECT_NEAR(
      readImage(scratch_.write("flat.png", scratch_.read("flat.jpg") + "a video \xff\xda follows"))
          .frame.value(3, 3),
      90, 1);
}

TEST_F(ImageFile, TiffInTilesPlanesAndTheOtherByteOrderKeepsItsValues) {
  for (const int planes : {1, 3}) {
    const Frame frame = tiledTiff(3, SAMPLEFORMAT_UINT, planes).frame;
    EXPECT_NEAR(frame.value(19, 17, 2) * 65535, 19 + 1700 + 10000 - 7, 0.01) << planes;
    EXPECT_EQ(frame.value(19, 17, 3), 1);
  }
  const Frame greyAndAlpha = tiledTiff(2, SAMPLEFORMAT_UINT, 1).frame;
  EXPECT_NEAR(greyAndAlpha.value(8, 0, 2) * 65535, 1, 0.01);
  EXPECT_NEAR(greyAndAlpha.value(8, 0, 3) * 65535, 5001, 0.01);
}

TEST_F(ImageFile, ASignedStackGivesItsFirstPageAndSaysSo) {
  const LoadedImage loaded = tiledTiff(1, SAMPLEFORMAT_INT, 1, 3);
  EXPECT_EQ(loaded.frame.value(0, 0), -7);
  EXPECT_THAT(loaded.notices,
              ElementsAre(HasSubstr("first of its 3 pages"), HasSubstr("timed as i16")));
  EXPECT_THAT(refusal([&] { tiledTiff(3, SAMPLEFORMAT_INT, 1); }),
              HasSubstr("cannot hold its kind of pixel"));
}

TEST_F(ImageFile, ATiffIsWrittenBackWithTheSamplesThatItHad) {
  for (const auto& [samples, format] :
       {std::pair(1, SAMPLEFORMAT_INT), std::pair(2, SAMPLEFORMAT_UINT),
        std::pair(3, SAMPLEFORMAT_UINT)}) {
    LoadedImage loaded = tiledTiff(samples, format, 1);
    loaded.samples.value().premultiplied = samples == 2;
    writeImage(scratch_.path("again.tif"), loaded.frame, loaded.samples);
    const LoadedImage again = readImage(scratch_.path("again.tif"));
    EXPECT_EQ(again.frame, loaded.frame);
    EXPECT_THAT(again.samples.value(), testing::FieldsAre(format, 16, samples, samples == 2));
  }
}

TEST_F(ImageFile, ATiffIsTurnedAsItsOrientationSays) {
  // The corner of the upright image at which the file's first pixel belongs, by the tag's value.
  const std::array corners{QPoint(0, 0), QPoint(2, 0), QPoint(2, 1), QPoint(0, 1),
                           QPoint(0, 0), QPoint(1, 0), QPoint(1, 2), QPoint(0, 2)};
  const Frame stored = test::noise({{3, 2}, PixelType::f32});
  for (std::size_t i = 0; i < corners.size(); ++i) {
    writeImage(scratch_.path("a.tif"), stored);
    {
      QFile file(scratch_.path("a.tif"));
      ASSERT_TRUE(file.open(QIODevice::ReadWrite));
      TiffHandle tiff(file, "r+");
      tiff.set(TIFFTAG_ORIENTATION, static_cast<int>(i + 1));
      TIFFRewriteDirectory(tiff.get());
    }
    const Frame upright = readImage(scratch_.path("a.tif")).frame;
    ASSERT_EQ(upright.size().width, i < 4 ? 3U : 2U);
    EXPECT_EQ(upright.value(static_cast<std::size_t>(corners.at(i).x()),
                            static_cast<std::size_t>(corners.at(i).y())),
              stored.value(0, 0))
        << i + 1;
  }
}

TEST_F(ImageFile, ACutOrForeignFileGetsItsCause) {
  const Frame frame = test::noise({{200, 200}, PixelType::u8});
  throughFile("a.png", frame);
  throughFile("a.tif", frame);
  QImage(scratch_.path("a.png")).save(scratch_.path("a.jpg"));
  QImage(scratch_.path("a.png")).save(scratch_.path("a.bmp"));
  for (const char* whole : {"a.png", "a.tif", "a.jpg", "a.bmp"}) {
    const QByteArray bytes = scratch_.read(whole);
    EXPECT_THAT(cause(bytes.first(bytes.size() / 2)), HasSubstr("damaged or cut short")) << whole;
  }
  EXPECT_THAT(cause("GIF89a and so on"), HasSubstr("TIFF"));
  EXPECT_THAT(cause(""), HasSubstr("empty"));
  EXPECT_THAT(refusal([&] { readImage(scratch_.path("none")); }), HasSubstr("no such file"));
  EXPECT_THAT(refusal([&] { readImage(scratch_.path()); }), HasSubstr("a folder"));
  EXPECT_THAT(cause("%PDF-1.4 and so on"), HasSubstr("but application/pdf"));
  EXPECT_THAT(cause("MM is how this text starts"), HasSubstr("not a PNG"));

  const QByteArray lengthless = scratch_.read("a.bmp").replace(2, 4, QByteArray(4, 0));
  EXPECT_EQ(cause(lengthless), "(accepted)");
  EXPECT_THAT(cause(lengthless.chopped(500)), HasSubstr("cut short"));
  QByteArray deep = scratch_.read("a.jpg");
  deep[deep.indexOf("\xff\xc0") + 4] = 12;
  EXPECT_THAT(cause(deep), HasSubstr("12-bit JPEG"));
  const QString jpeg2000 = tiffWith(
      {{TIFFTAG_IMAGEWIDTH, 1}, {TIFFTAG_BITSPERSAMPLE, 8}, {TIFFTAG_COMPRESSION, 34712}}, "x");
  EXPECT_THAT(refusal([&] { readImage(jpeg2000); }), HasSubstr("its compression, number 34712"));
}

TEST_F(ImageFile, PackedSamplesKeepTheirValuesAndAreWrittenBackPacked) {
  // Each row of three 12-bit samples ends with half a byte of padding.
  const QByteArray strip = QByteArray::fromHex("abc001fff0 1234567890");
  const LoadedImage grey = readImage(tiffWith(
      {{TIFFTAG_IMAGEWIDTH, 3}, {TIFFTAG_IMAGELENGTH, 2}, {TIFFTAG_BITSPERSAMPLE, 12}}, strip));
  EXPECT_EQ(grey.frame.shape(), (Shape{{3, 2}, PixelType::u16}));
  EXPECT_THAT((std::array{grey.frame.value(0, 0), grey.frame.value(1, 0), grey.frame.value(2, 0),
                          grey.frame.value(0, 1), grey.frame.value(2, 1)}),
              ElementsAre(0xabc, 1, 0xfff, 0x123, 0x789));
  const LoadedImage colour = readImage(tiffWith({{TIFFTAG_IMAGEWIDTH, 1},
                                                 {TIFFTAG_IMAGELENGTH, 2},
                                                 {TIFFTAG_BITSPERSAMPLE, 12},
                                                 {TIFFTAG_SAMPLESPERPIXEL, 3},
                                                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB}},
                                                strip));
  EXPECT_EQ(colour.frame.value(0, 0, 2), 1);
  EXPECT_THAT(colour.notices, ElementsAre(HasSubstr("with 4095 as 1")));
  for (const LoadedImage& loaded : {grey, colour}) {
    writeImage(scratch_.path("again.tif"), loaded.frame, loaded.samples);
    EXPECT_TRUE(scratch_.read("again.tif").contains(strip));
  }
}

TEST_F(ImageFile, InksAreConvertedDeepPalettesKeptAndTheRestRefused) {
  const auto read = [&](int samples, int bits, int meaning) {
    return readImage(tiffWith({{TIFFTAG_IMAGEWIDTH, 1},
                               {TIFFTAG_BITSPERSAMPLE, bits},
                               {TIFFTAG_SAMPLESPERPIXEL, samples},
                               {TIFFTAG_PHOTOMETRIC, meaning}},
                              QByteArray(16, 1)));
  };
  EXPECT_THAT(read(4, 8, PHOTOMETRIC_SEPARATED).notices, ElementsAre(HasSubstr("CMYK")));
  EXPECT_NEAR(read(1, 8, PHOTOMETRIC_PALETTE).frame.value(0, 0) * 65535, 1000, 0.01);
  EXPECT_THAT(refusal([&] { read(1, 64, PHOTOMETRIC_MINISBLACK); }), HasSubstr("at most 32 bits"));
  EXPECT_THAT(refusal([&] { read(3, 4, PHOTOMETRIC_RGB); }), HasSubstr("(3 × 4 bits, unsigned)"));
}

TEST_F(ImageFile, AHeaderThatClaimsAnEnormousFrameIsRefusedWithoutTheMemory) {
  const auto peakKibibytes = [] {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;  // NOLINT(*-union-access)
  };
  const auto tiffCause = [&](int side, int bits) {
    return cause(scratch_.read(tiffWith({{TIFFTAG_IMAGEWIDTH, side},
                                         {TIFFTAG_IMAGELENGTH, side},
                                         {TIFFTAG_BITSPERSAMPLE, bits},
                                         {TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}},
                                        "x")));
  };
  const auto bmpCause = [&](qint32 side) {
    QByteArray bmp = smallFile("a.bmp");
    for (const int at : {18, 22}) qToLittleEndian(side, bmp.data() + at);
    return cause(bmp);
  };
  QByteArray jpeg = smallFile("a.jpg");
  jpeg.replace(jpeg.indexOf("\xff\xc0") + 5, 4, QByteArray(4, 100));
  const auto before = peakKibibytes();
  EXPECT_THAT(tiffCause(1'000'000, 16), HasSubstr("each side must be from 1 to 65536"));
  EXPECT_THAT(tiffCause(65'536, 32), HasSubstr("takes 16 GiB"));
  // These are within the limits of most computers, but the files do not have the pixels.
  const auto refused = testing::ContainsRegex("cut short|largest square");
  EXPECT_THAT(tiffCause(20'000, 16), refused);
  EXPECT_THAT(tiffCause(14'000, 1), refused);
  EXPECT_THAT(bmpCause(16'000), refused);
  EXPECT_THAT(cause(jpeg), refused);
  EXPECT_LT(peakKibibytes() - before, 250'000);

  EXPECT_THAT(refusal([] { checkRoomFor({{65'536, 65'536}, PixelType::f32}, 1'000'000); }),
              HasSubstr("must fit in the host's"));
}

TEST_F(ImageFile, RawDataKeepsEveryPixelTypeInEitherByteOrder) {
  for (const PixelType pixel : allOf<PixelType>()) {
    const Frame frame = test::noise({{5, 3}, pixel});
    writeImage(scratch_.path("a.raw"), frame);
    EXPECT_EQ(readRawImage(scratch_.path("a.raw"), {frame.shape()}).frame, frame);
  }
  const QString floats = scratch_.write("b.raw", QByteArray::fromHex("3f800000 c0000000"));
  EXPECT_EQ(readRawImage(floats, {{{2, 1}, PixelType::f32}, std::endian::big}).frame.value(1, 0),
            -2);
  EXPECT_THAT(whatWouldFit(Bytes{1920} * 1080 * 2), HasSubstr("1920×1080 u16"));
  EXPECT_THAT(whatWouldFit(512 * 512 + 13), HasSubstr("look for a header"));
}

// A crash or any other exception fails the test, and under the sanitizers so does a stray read.
TEST_F(ImageFile, AFileWithChangedBytesIsReadOrRefused) {
  std::vector<QByteArray> files{smallFile("a.jpg"), smallFile("a.bmp")};
  QLoggingCategory::setFilterRules("qt.gui.imageio*=false");
  for (const int planes : {1, 3}) {
    tiledTiff(3, SAMPLEFORMAT_UINT, planes, 2);
    files.push_back(scratch_.read("tiled.tif"));
  }
  for (const auto& [bits, meaning] :
       {std::pair(12, PHOTOMETRIC_MINISBLACK), std::pair(32, PHOTOMETRIC_MINISBLACK),
        std::pair(8, PHOTOMETRIC_PALETTE)}) {
    files.push_back(scratch_.read(tiffWith({{TIFFTAG_IMAGEWIDTH, 3},
                                            {TIFFTAG_IMAGELENGTH, 2},
                                            {TIFFTAG_BITSPERSAMPLE, bits},
                                            {TIFFTAG_SAMPLESPERPIXEL, 1},
                                            {TIFFTAG_ORIENTATION, 6},
                                            {TIFFTAG_PHOTOMETRIC, meaning}},
                                           QByteArray(96, 7))));
  }
  auto random = test::seeded(1974);
  int read = 0;
  constexpr int tries = 3000;
  for (int i = 0; i < tries; ++i) {
    QByteArray bytes = files[random() % files.size()];
    for (int change = 0; change <= i % 3; ++change) {
      // What describes the pixels lies near one end of a file.
      const auto at = static_cast<qsizetype>(random() % 300) % bytes.size();
      bytes[random() % 2 == 0 ? at : bytes.size() - 1 - at] =
          static_cast<char>(random() % (i % 2 == 0 ? 17 : 256));
    }
    if (i % 10 == 0) bytes.chop(static_cast<qsizetype>(random() % 40));
    const std::string message = refusal([&] {
      const LoadedImage loaded = readImage(scratch_.write("changed", bytes));
      ++read;
      if (loaded.frame.size().pixels() > 10'000 || i % 8 != 1) return;
      writeImage(scratch_.path("again.tif"), loaded.frame, loaded.samples);
      EXPECT_EQ(readImage(scratch_.path("again.tif")).frame.shape(), loaded.frame.shape()) << i;
    });
    EXPECT_THAT(message, testing::ContainsRegex("^\\(accepted|^cannot read '.*/changed'")) << i;
  }
  EXPECT_THAT(read, testing::AllOf(testing::Gt(tries / 10), testing::Lt(tries * 9 / 10)));
}

}  // namespace
}  // namespace clferry
