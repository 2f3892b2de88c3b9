#include "core/storage/run_writer.hpp"

#include <QFileInfo>
#include <utility>

#include "core/run/json.hpp"
#include "core/storage/guard.hpp"
#include "core/storage/save_file.hpp"

namespace clferry {
namespace {

/// A name beside `path` that no file has.
QString asideName(const QString& path) {
  QString aside = path + ".previous";
  for (int n = 2; QFileInfo::exists(aside); ++n) aside = path + ".previous" + QString::number(n);
  return aside;
}

}  // namespace

RunFileWriter::RunFileWriter(const QString& path, IfEmpty ifEmpty)
    : path_(path), lock_(path), file_(path), ifEmpty_(ifEmpty) {
  checkOutput(path, FileKind::run);
}

RunFileWriter::~RunFileWriter() {
  if (whole_ && file_.isOpen() && !previous_.isEmpty()) QFile::remove(previous_);
}

bool RunFileWriter::beginsWith(const Event& event) const {
  // An empty file, as mktemp makes, has nothing to lose.
  return std::holds_alternative<WarmSamples>(event) ||
         (ifEmpty_ == IfEmpty::saved && QFileInfo(path_).size() == 0);
}

void RunFileWriter::begin() {
  waiting_ = false;
  if (hasContent(path_)) {
    checkOutput(path_, FileKind::run);
    file_.setFileName(QString::fromStdString(behindLinks(path_.toStdString())));
    previous_ = asideName(file_.fileName());
    if (QFile file(file_.fileName()); !file.rename(previous_)) throw writeError(path_, file);
  }
  if (!file_.open(QIODevice::WriteOnly | QIODevice::Unbuffered)) fail();
}

void RunFileWriter::append(const Event& event) {
  if (waiting_ && beginsWith(event)) begin();
  if (!waiting_ && !file_.isOpen()) return;
  unwritten_ += encode(event) + '\n';
  if (waiting_) return;
  const std::string lines = std::exchange(unwritten_, {});
  file_.write(lines.data(), std::ssize(lines));
  if (writingFailed(file_)) fail();
  whole_ = std::holds_alternative<RunFinished>(event);
}

void RunFileWriter::fail() {
  const InputError error = writeError(path_, file_);
  file_.close();
  if (!previous_.isEmpty()) {
    file_.remove();
    QFile::rename(previous_, file_.fileName());
  }
  throw InputError(error);
}

}  // namespace clferry
