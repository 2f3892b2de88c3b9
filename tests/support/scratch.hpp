#pragma once

#include <QTemporaryDir>
#include <map>
#include <string>
#include <vector>

#include "tests/support/invented_run.hpp"

namespace clferry::test {

/// A folder that goes with the test.
class Scratch {
 public:
  /// An absolute name stands for itself.
  [[nodiscard]] QString path(const QString& name = {}) const {
    return QDir(folder_.path()).filePath(name);
  }
  /// Returns the file's path.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  QString write(const QString& name, const QByteArray& content) const;
  [[nodiscard]] QByteArray read(const QString& name) const;
  [[nodiscard]] QStringList names() const;

 private:
  QTemporaryDir folder_;
};

using CsvRow = std::map<std::string, std::string>;

/// Reads RFC 4180 by column name. Throws if a row is not as long as the header.
std::vector<CsvRow> parseCsv(const QByteArray& text);

/// The row with that value in that column. Throws if there is none.
CsvRow rowWith(const std::vector<CsvRow>& rows, const std::string& column,
               const std::string& value);

double number(const std::string& cell);

/// While it lives, programs that start find only the driver in this library, or none.
class OnlyDriver {
 public:
  explicit OnlyDriver(const QByteArray& library = {});
  ~OnlyDriver();
  Q_DISABLE_COPY_MOVE(OnlyDriver)

 private:
  Scratch vendors_;
  std::map<const char*, QByteArray> before_;
};

/// While it lives, no file of this process can grow past `bytes`, as on a full disk.
class FullDisk {
 public:
  explicit FullDisk(Bytes bytes);
  ~FullDisk();
  Q_DISABLE_COPY_MOVE(FullDisk)

 private:
  Bytes before_ = 0;
};

}  // namespace clferry::test
