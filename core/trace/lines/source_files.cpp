#include "core/trace/lines/source_files.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <filesystem>
#include <set>

#include "core/base/errors.hpp"
#include "core/storage/printable.hpp"
#include "core/storage/save_file.hpp"
#include "core/trace/lines/owners.hpp"

namespace clferry::trace {
namespace {

std::optional<QByteArray> contentsOfSource(const std::string& path) {
  constexpr qint64 largest = qint64{1} << 23;
  const QFileInfo about(QString::fromStdString(path));
  if (!about.isAbsolute() || !about.isFile() || about.size() > largest) return std::nullopt;
  try {
    QFile file(about.filePath());
    openToRead(file);
    return file.read(about.size());
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::string hashOfSource(const QByteArray& contents) {
  return QCryptographicHash::hash(contents, QCryptographicHash::Sha256).toHex().toStdString();
}

std::string shownLine(const QByteArray& bytes) {
  constexpr qsizetype tabStop = 4;
  constexpr qsizetype longest = 400;
  QString line;
  for (const QChar c : QString::fromUtf8(bytes.left(longest))) {
    if (c == '\t') line += QString(tabStop - line.size() % tabStop, ' ');
    if (c != '\t' && c != '\r') line += c;
  }
  return printable(line.toStdString());
}

}  // namespace

std::map<std::string, std::string> hashSources(const Trace& trace, const QDateTime& start) {
  std::map<std::string, std::string> hashes;
  for (const Site& site : trace.sites) {
    if (site.origin.line.isUsers()) hashes.try_emplace(site.origin.line.file);
  }
  for (auto each = hashes.begin(); each != hashes.end();) {
    const auto contents = contentsOfSource(each->first);
    if (contents && QFileInfo(QString::fromStdString(each->first)).lastModified() <= start)
      each->second = hashOfSource(*contents);
    each = contents ? std::next(each) : hashes.erase(each);
  }
  return hashes;
}

SourceText readSource(const std::string& path, const std::map<std::string, std::string>& hashes) {
  const auto hash = hashes.find(path);
  if (hash == hashes.end())
    return {.whyNone = "There was no such file to read when it was traced."};
  const auto contents = contentsOfSource(path);
  if (!contents) return {.whyNone = "The file is not on this machine, or cannot be read."};
  if (hashOfSource(*contents) != hash->second)
    return {.whyNone = "The file has changed since it ran. Trace the program again to see it."};
  SourceText text;
  for (const QByteArray& line : contents->split('\n')) text.lines.push_back(shownLine(line));
  if (contents->endsWith('\n')) text.lines.pop_back();
  return text;
}

std::vector<std::string> packagesElsewhere(const Trace& trace) {
  std::set<std::filesystem::path> folders;
  for (const Site& site : trace.sites) {
    if (site.module != 0 || ownerOfScript(site.source.file).is != Owner::Is::program) continue;
    std::filesystem::path folder = site.source.file;
    while (folder.is_absolute() && folders.insert(folder = folder.parent_path()).second) {
    }
  }
  std::vector<std::string> packages;
  for (const std::filesystem::path& folder : folders) {
    // An installer leaves this beside a package, and a checkout has none.
    const QString record = QString::fromStdString(folder.filename()) + "-*.dist-info";
    if (!QDir(folder.parent_path()).entryList({record}).isEmpty())
      packages.push_back(folder.string() + '/');
  }
  return packages;
}

}  // namespace clferry::trace
