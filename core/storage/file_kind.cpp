#include "core/storage/file_kind.hpp"

#include <QCryptographicHash>
#include <QFile>
#include <QFileInfo>
#include <QRegularExpression>
#include <QTextStream>
#include <array>
#include <optional>

namespace clferry {
namespace {

struct KindFacts {
  FileKind kind;
  std::string_view words;
  const char* endings;
  /// How every such file starts, as a pattern over its bytes. No name overrules it.
  const char* mark = nullptr;
};

// DICOM is first, since it leaves its first 128 bytes free for another format's mark.
constexpr std::array kindFacts{
    KindFacts{FileKind::dicom, "a DICOM file", "dcm", ".{128}DICM"},
    KindFacts{FileKind::headedVolume, "part of a medical image",
              "mha mhd nrrd nhdr hdr hdr.gz img img.gz", "NRRD000"},
    KindFacts{FileKind::nifti, "a NIfTI image", "nii nii.gz", R"(.{344}n\+1\x00|.{4}n\+2\x00\r\n)"},
    KindFacts{FileKind::png, "a PNG image", "png", R"(\x89PNG\r\n)"},
    KindFacts{FileKind::tiff, "a TIFF image", "tif tiff", R"(II[*+]\x00|MM\x00[*+])"},
    KindFacts{FileKind::npy, "a NumPy array", "npy", R"(\x93NUMPY)"},
    KindFacts{FileKind::raw, "raw data", "raw"},
    KindFacts{FileKind::trace, "a trace", "cltrace", "clftrace"},
    KindFacts{FileKind::run, "a saved run", "jsonl", R"(\s*\{"event":"run-started")"},
    // These four marks are those of clferry's own files, which may have any name.
    KindFacts{FileKind::csv, "a CSV table", "csv",
              R"((case_id|benchmark|run|kind),[a-z0-9_,]+\r\n)"},
    KindFacts{FileKind::json, "a JSON file", "json",
              R"(\{\n  "program": ".*"wall_ms"|\{[^\n]{0,40}"traceEvents")"},
    KindFacts{FileKind::html, "an HTML page", "html htm",
              R"(<!DOCTYPE html>\n<html lang="en-GB">\n<meta charset)"},
    KindFacts{FileKind::svg, "an SVG picture", "svg", R"(<\?xml.*<desc>A chart by clferry)"},
    KindFacts{FileKind::markdown, "a Markdown page", "md markdown"},
    KindFacts{FileKind::code, "code that clferry wrote", ""},
    KindFacts{FileKind::other, "a file of yours", ""}};

QByteArray sealOf(QByteArrayView code) {
  return " clferry replaces this file only while it is unchanged: " +
         QCryptographicHash::hash(code, QCryptographicHash::Sha256).toHex().left(16) + '\n';
}

bool hasUnbrokenSeal(QFile& file) {
  constexpr qint64 longestCode = qint64{64} << 20;
  const QByteArray blank = sealOf({});
  if (file.size() > longestCode || !file.seek(std::max<qint64>(file.size() - blank.size(), 0)) ||
      !file.readAll().startsWith(blank.first(blank.indexOf(':'))) || !file.reset())
    return false;
  const QByteArray all = file.readAll();
  return all.endsWith(sealOf(all.left(all.size() - blank.size())));
}

std::optional<FileKind> kindByMark(const QString& start) {
  for (const KindFacts& facts : kindFacts) {
    if (facts.mark == nullptr) continue;
    const QRegularExpression mark(QString("(?s)\\A(?:%1)").arg(facts.mark));
    if (start.contains(mark)) return facts.kind;
  }
  return std::nullopt;
}

}  // namespace

std::string_view describe(FileKind kind) {
  return std::ranges::find(kindFacts, kind, &KindFacts::kind)->words;
}

FileKind kindByEnding(const QString& path) {
  for (const KindFacts& facts : kindFacts) {
    for (const QString& ending : QString(facts.endings).split(' ', Qt::SkipEmptyParts)) {
      if (path.endsWith('.' + ending, Qt::CaseInsensitive)) return facts.kind;
    }
  }
  return FileKind::other;
}

FileKind kindOf(const QString& path) {
  QFile file(path);
  const QFileInfo info(path);
  if (!info.isFile() || !file.open(QIODevice::ReadOnly)) return kindByEnding(path);
  const QByteArray bytes = file.read(1 << 14);
  if (const auto kind = kindByMark(QString::fromLatin1(bytes))) return *kind;
  // An editor may have saved it with a byte order mark, or in UTF-16.
  const QString text = QTextStream(bytes).readAll();
  if (const auto kind = kindByMark(text)) return *kind;
  if (hasUnbrokenSeal(file)) return FileKind::code;
  // What a link is called says nothing of its target.
  const FileKind named = kindByEnding(info.isSymLink() ? info.symLinkTarget() : path);
  const bool othersLines =
      named == FileKind::run && text.contains(QRegularExpression(R"(\A\s*[{[].*")"));
  return othersLines ? FileKind::other : named;
}

QByteArray sealed(std::string_view code, const QString& path) {
  const bool hashes =
      QStringList{"py", "toml"}.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
  const QByteArray text = QByteArray(code.data(), std::ssize(code)) + (hashes ? "\n#" : "\n//");
  return text + sealOf(text);
}

}  // namespace clferry
