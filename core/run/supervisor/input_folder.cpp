#include "core/run/supervisor/input_folder.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/system/frame_file.hpp"
#include "core/run/protocol.hpp"

namespace clferry {

InputFolder::InputFolder(const Frame& image, const user::Data& data, bool forWholePictures)
    : folder_(QDir::temp().filePath("clferry-XXXXXX")) {
  try {
    if (!folder_.isValid()) throw std::runtime_error(folder_.errorString().toStdString());
    if (!image.empty()) writeFrameFile(path() / protocol::imageFile, image);
    if (forWholePictures) create_directory(path() / protocol::pictureFolder);
    create_directory(path() / protocol::dataFolder);
    for (const auto& [key, bytes] : data)
      writeFrameFile(path() / protocol::dataFolder / key, bytes);
  } catch (const std::runtime_error& error) {
    throw InputError(fmt::format("cannot write in '{}': {}; set TMPDIR to a folder that has room",
                                 QDir::tempPath().toStdString(), error.what()));
  }
}

}  // namespace clferry
