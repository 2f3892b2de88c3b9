#pragma once

#include <QStringDecoder>
#include <QTemporaryFile>

namespace clferry::trace {

/// Where a program prints, for the window to show. It is a file and not a pipe, so that the program
/// never waits for the window, and a child that outlives it can go on printing.
class CapturedOutput {
 public:
  /// Throws InputError.
  CapturedOutput();

  [[nodiscard]] int descriptor() const { return writer_.handle(); }
  /// What has been printed since the last time. Of a flood, only the end.
  QString take();

 private:
  QTemporaryFile reader_;
  QFile writer_;
  QStringDecoder decoder_{QStringDecoder::Utf8};
};

}  // namespace clferry::trace
