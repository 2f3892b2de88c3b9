#include "core/files/image_file.hpp"

#include <QImage>

#include <gmock/gmock.h>

#include "core/files/tiff_handle.hpp"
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

  test::Scratch scratch_;
};

TEST_F(ImageFile, TiffKeepsEveryPixelTypeAndPngTheIntegerOnes) {
  for (const PixelType pixel : allOf<PixelType>()) {
    const Frame frame = test::noise({{33, 7}, pixel});
    EXPECT_EQ(throughFile("a.tif", frame), frame) << name(pixel);
    if (isFloat(pixel)) {
      EXPECT_THAT(refusal([&] { throughFile("a.png", frame); }),
                  HasSubstr("end the name with .tif"));
    } else {
      EXPECT_EQ(throughFile("a.PNG", frame), frame) << name(pixel);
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
              ElementsAre(HasSubstr("held as f32"), HasSubstr("first of its 3 pages")));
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
  const auto cause = [&](const QByteArray& content) {
    return refusal([&] { readImage(scratch_.write("bad", content)); });
  };
  const Frame frame = test::noise({{200, 200}, PixelType::u8});
  throughFile("a.png", frame);
  throughFile("a.tif", frame);
  QImage(scratch_.path("a.png")).save(scratch_.path("a.jpg"));
  QImage(scratch_.path("a.png")).save(scratch_.path("a.bmp"));
  for (const char* whole : {"a.png", "a.tif", "a.jpg", "a.bmp"}) {
    const QByteArray bytes = scratch_.read(whole);
    EXPECT_THAT(cause(bytes.first(bytes.size() / 2)), HasSubstr("damaged or cut short")) << whole;
  }
  EXPECT_THAT(cause("P5 1 1 65535 ab"), HasSubstr("not a PNG, JPEG, BMP or TIFF"));
  EXPECT_THAT(cause(""), HasSubstr("empty"));
  EXPECT_THAT(refusal([&] { readImage(scratch_.path("none")); }), HasSubstr("no such file"));
  EXPECT_THAT(refusal([&] { readImage(scratch_.path()); }), HasSubstr("a folder"));
}

}  // namespace
}  // namespace clferry
