// TIFF files whose first directory, read as it stands, is not the image.

#include <QFile>
#include <map>

#include <gmock/gmock.h>

#include "core/images/image_file.hpp"
#include "core/images/tiff_handle.hpp"
#include "tests/support/scratch.hpp"

namespace clferry {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Tags = std::map<std::uint32_t, int>;

class TiffLayout : public testing::Test {
 protected:
  LoadedImage read(const std::function<void(TiffHandle&)>& write) {
    QFile file(scratch_.path("a.tif"));
    EXPECT_TRUE(file.open(QIODevice::ReadWrite | QIODevice::Truncate));
    {
      TiffHandle tiff(file, "w");
      write(tiff);
    }
    file.close();
    return readImage(file.fileName());
  }

  /// A square page of 8-bit samples, with a value for each block that is to be written.
  static void page(TiffHandle& tiff, int side, Tags tags,
                   const std::map<std::uint32_t, char>& blocks) {
    tags.insert({{TIFFTAG_IMAGEWIDTH, side},
                 {TIFFTAG_IMAGELENGTH, side},
                 {TIFFTAG_BITSPERSAMPLE, 8},
                 {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}});
    for (const auto& [tag, value] : tags) tiff.set(tag, value);
    if (tags.at(TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE) {
      std::vector<std::uint16_t> greys(256);
      for (std::size_t i = 0; i < greys.size(); ++i) {
        greys[i] = static_cast<std::uint16_t>((i + 100) % 256 * 257);
      }
      tiff.set(TIFFTAG_COLORMAP, greys.data(), greys.data(), greys.data());
    }
    const bool tiled = tags.contains(TIFFTAG_TILEWIDTH);
    for (const auto& [number, value] : blocks) {
      QByteArray block(tiled ? TIFFTileSize(tiff.get()) : TIFFStripSize(tiff.get()), value);
      (tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff.get(), number, block.data(),
                                                             block.size());
    }
    TIFFWriteDirectory(tiff.get());
  }

  /// Top left, top right, bottom left and bottom right.
  static std::vector<int> corners(const Frame& frame) {
    const std::size_t last = frame.size().width - 1;
    std::vector<int> values;
    for (const std::size_t y : {std::size_t{0}, last}) {
      for (const std::size_t x : {std::size_t{0}, last}) {
        values.push_back(static_cast<int>(frame.pixel(x, y)[0]));
      }
    }
    return values;
  }

  test::Scratch scratch_;
};

TEST_F(TiffLayout, AbsentTilesAndStripsAreZero) {
  for (const int scheme : {COMPRESSION_NONE, COMPRESSION_LZW}) {
    for (const auto& [meaning, zero] :
         {std::pair(PHOTOMETRIC_MINISBLACK, 0), std::pair(PHOTOMETRIC_PALETTE, 100)}) {
      Tags tags{{TIFFTAG_COMPRESSION, scheme}, {TIFFTAG_PHOTOMETRIC, meaning}};
      Tags strips = tags;
      strips[TIFFTAG_ROWSPERSTRIP] = 10;
      tags.insert({{TIFFTAG_TILEWIDTH, 32}, {TIFFTAG_TILELENGTH, 32}});

      const auto tiled = read([&](TiffHandle& tiff) { page(tiff, 60, tags, {{0, 7}, {3, 9}}); });
      EXPECT_THAT(corners(tiled.frame), ElementsAre(zero + 7, zero, zero, zero + 9));
      EXPECT_THAT(tiled.notices, ElementsAre(HasSubstr("leaves out 2 of its 4 tiles")));

      const auto striped =
          read([&](TiffHandle& tiff) { page(tiff, 30, strips, {{0, 7}, {1, 8}}); });
      EXPECT_THAT(corners(striped.frame), ElementsAre(zero + 7, zero + 7, zero, zero));
      EXPECT_THAT(striped.notices, ElementsAre(HasSubstr("leaves out 1 of its 3 strips")));
    }
  }
}

TEST_F(TiffLayout, AStackWithOneDirectoryGetsTheNoticeOfAnyStack) {
  const auto noticesFor = [&](const char* description) {
    return read([&](TiffHandle& tiff) {
             tiff.set(TIFFTAG_IMAGEDESCRIPTION, description);
             page(tiff, 4, {}, {{0, 1}});
           })
        .notices;
  };
  for (const char* stack :
       {"ImageJ=1.53t\nimages=6\nslices=6\n", R"({"shape": [6, 4, 4], "truncated": true})"}) {
    EXPECT_THAT(
        noticesFor(stack),
        ElementsAre("only the first of its 6 pages is used; --slices all reads the volume"));
  }
  EXPECT_THAT(noticesFor("ImageJ=1.53t\nimages=1\n"), IsEmpty());
  EXPECT_THAT(noticesFor("One of a series\nimages=6\n"), IsEmpty());
}

TEST_F(TiffLayout, AThumbnailGivesWayToTheFullImageBelowOrAfterIt) {
  const Tags reduced{{TIFFTAG_SUBFILETYPE, FILETYPE_REDUCEDIMAGE}};
  for (const bool below : {true, false}) {
    const LoadedImage loaded = read([&](TiffHandle& tiff) {
      const std::uint64_t filledInLater = 0;
      if (below) tiff.set(TIFFTAG_SUBIFD, 1, &filledInLater);
      page(tiff, 4, reduced, {{0, 1}});
      page(tiff, 40, {}, {{0, 2}});
    });
    EXPECT_EQ(loaded.frame.size(), (Size{40, 40})) << below;
    EXPECT_THAT(corners(loaded.frame), testing::Each(2));
    EXPECT_THAT(loaded.notices, IsEmpty());
  }
  const LoadedImage alone = read([&](TiffHandle& tiff) { page(tiff, 4, reduced, {{0, 1}}); });
  EXPECT_EQ(alone.frame.size(), (Size{4, 4}));
  EXPECT_THAT(alone.notices, ElementsAre(HasSubstr("holds no full image")));
}

TEST_F(TiffLayout, DicomIsKnownWhateverItsPreamble) {
  for (const QByteArray& start : {QByteArray("II*\0\x40\x9c", 6), QByteArray("BM"), QByteArray()}) {
    const QString path = scratch_.write("a.dcm", start.leftJustified(128, '\0') + "DICM\2");
    EXPECT_THAT(test::refusal([&] { readImage(path); }), HasSubstr("its DICOM data is damaged"));
  }
}

}  // namespace
}  // namespace clferry
