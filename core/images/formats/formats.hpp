#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "core/base/errors.hpp"
#include "core/base/frames/stored_image.hpp"

// The formats that the field's libraries read. Those print, and may end the process over a damaged
// file, so only clferry-reader calls these.
namespace clferry::formats {

/// A file or a folder to read, and where its pixels go.
struct Reading {
  std::filesystem::path path;
  Slices slices;
  /// Comes first, before anything large is allocated.
  void (*announce)(const StoredImage&);
  /// Takes the pixels in order, in this computer's byte order.
  void (*send)(std::span<const std::byte>);
  /// Takes the path of the file in a folder that a refusal or a crash would now be about, or "".
  void (*blame)(const std::string&);

  /// `file` is one in the folder, or else `path` itself.
  void turnTo(const std::filesystem::path& file) const { blame(file == path ? "" : file.string()); }

  /// Sends the chosen slices of a volume that is in memory.
  void sendPartOf(const void* volume, const StoredImage& stored) const {
    send({static_cast<const std::byte*>(volume) + slices.first * stored.sliceBytes(),
          stored.bytes()});
  }
};

// Each throws InputError.
void readDicom(const Reading& reading);
void readMetaImage(const Reading& reading);
void readNetpbm(const Reading& reading);
void readNifti(const Reading& reading);
void readNrrd(const Reading& reading);

inline InputError cutShort(const std::string& format) {
  return InputError{"its " + format + " data is damaged or cut short; save or copy it again"};
}

/// Throws InputError unless a header's data file is there.
inline void checkDataFile(const std::filesystem::path& header, const std::filesystem::path& named) {
  if (exists(header.parent_path() / named)) return;
  throw InputError("its data file '" + named.string() + "' is missing; put that beside it");
}

}  // namespace clferry::formats
