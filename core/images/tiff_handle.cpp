#include "core/images/tiff_handle.hpp"

#include <QIODevice>
#include <QString>
#include <cstdio>

#include "core/base/errors.hpp"

namespace clferry {
namespace {

QIODevice& device(thandle_t handle) { return *static_cast<QIODevice*>(handle); }

tmsize_t read(thandle_t file, void* to, tmsize_t size) {
  return device(file).read(static_cast<char*>(to), size);
}

tmsize_t write(thandle_t file, void* from, tmsize_t size) {
  return device(file).write(static_cast<const char*>(from), size);
}

toff_t size(thandle_t file) { return static_cast<toff_t>(device(file).size()); }

toff_t seek(thandle_t file, toff_t offset, int whence) {
  if (whence == SEEK_CUR) offset += static_cast<toff_t>(device(file).pos());
  if (whence == SEEK_END) offset += size(file);
  return device(file).seek(static_cast<qint64>(offset)) ? offset : ~toff_t{0};
}

int keepFirst(TIFF*, void* kept, const char*, const char* format, va_list arguments) {
  auto* message = static_cast<std::string*>(kept);
  if (message != nullptr && message->empty()) {
    *message = QString::vasprintf(format, arguments).simplified().toStdString();
  }
  return 1;
}

}  // namespace

TiffHandle::TiffHandle(QIODevice& file, const char* mode) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keepFirst, &firstError_);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keepFirst, nullptr);
  tiff_ = TIFFClientOpenExt(
      "TIFF", mode, &file, read, write, seek, [](thandle_t) { return 0; }, size, nullptr, nullptr,
      options.get());
}

void TiffHandle::refuseAsDamaged() const {
  throw InputError("its TIFF data is damaged or cut short (" + firstError_ +
                   "); save or copy it again");
}

TiffHandle::~TiffHandle() {
  if (tiff_ != nullptr) TIFFClose(tiff_);
}

}  // namespace clferry
