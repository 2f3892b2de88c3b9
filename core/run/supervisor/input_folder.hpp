#pragma once

#include <QTemporaryDir>
#include <filesystem>

#include "core/user_kernel/description/description.hpp"

namespace clferry {

/// The DIR of core/run/protocol.hpp, with the pixels and the data that a worker is to read.
class InputFolder {
 public:
  /// `image` may be empty. Throws InputError.
  InputFolder(const Frame& image, const user::Data& data, bool forWholePictures = false);

  [[nodiscard]] QString name() const { return folder_.path(); }
  [[nodiscard]] std::filesystem::path path() const { return QDir(name()).filesystemPath(); }

 private:
  QTemporaryDir folder_;
};

}  // namespace clferry
