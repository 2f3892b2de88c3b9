#include "core/lessons/class/gather.hpp"

#include <QCollator>
#include <QDirIterator>

#include <fmt/format.h>

#include "core/storage/guard.hpp"
#include "core/storage/save_file.hpp"
#include "core/storage/text_file.hpp"

namespace clferry {
namespace {

constexpr Bytes longestHandIn = Bytes{32} << 20;

/// "Student 2" comes before "Student 10", in any locale.
QCollator byName() {
  QCollator order(QLocale::English);
  order.setNumericMode(true);
  return order;
}

QStringList filesUnder(const QString& folder) {
  const QFileInfo info(folder);
  if (!info.isDir()) throw readError(folder, "it is not a folder; name the one with the hand-ins");
  if (!info.isReadable()) throw readError(folder, "it is closed to you; check who may read it");
  QStringList paths;
  for (QDirIterator each(folder, QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
    paths.append(each.next());
  std::ranges::sort(paths, byName());
  return paths;
}

HandIn readHandIn(const QString& path) {
  if (const auto data = dataIn(readTextFile(path, longestHandIn))) return *data;
  // The class's own report may lie among its hand-ins, and be written again.
  if (const FileKind kind = kindOf(path); kind == FileKind::html || kind == FileKind::csv)
    releaseInput(path);
  throw InputError(path.endsWith(".zip", Qt::CaseInsensitive) ? "it is an archive; unpack it"
                                                              : "it is not a hand-in");
}

/// Who handed it in. A page with no name is the same only as its copies.
QString identityOf(const HandIn& work) {
  const QString name = QString::fromStdString(work.student).simplified();
  return name.isEmpty() ? '\n' + QString::fromStdString(work.time + work.answer)
                        : name.normalized(QString::NormalizationForm_KC).toCaseFolded();
}

Room roomOf(std::vector<Student> students, std::vector<SkippedFile>& skipped) {
  // The latest first, and among copies the one whose name has no "(1)" added.
  std::ranges::stable_sort(students, [](const Student& a, const Student& b) {
    return std::pair(b.work.time, a.file.size()) < std::pair(a.work.time, b.file.size());
  });
  Room room;
  std::map<QString, std::size_t> places;
  for (Student& each : students) {
    const auto [place, isNew] = places.try_emplace(identityOf(each.work), room.students.size());
    if (isNew) {
      if (each.work.student.empty()) each.work.student = each.file;
      room.students.push_back(std::move(each));
      continue;
    }
    const Student& kept = room.students[place->second];
    skipped.push_back(
        {each.file,
         kept.work.time == each.work.time ? "it is a copy" : "a later hand-in has the same name",
         kept.file});
  }
  std::ranges::stable_sort(room.students, byName(), [](const Student& each) {
    return QString::fromStdString(each.work.student);
  });
  return room;
}

}  // namespace

Gathering gather(const QString& folder) {
  Gathering gathering;
  std::map<std::pair<std::string, std::vector<std::string>>, std::vector<Student>> byLesson;
  for (const QString& path : filesUnder(folder)) {
    const std::string file =
        QDir(folder).relativeFilePath(QFileInfo(path).absoluteFilePath()).toStdString();
    try {
      const HandIn work = readHandIn(path);
      byLesson[{work.title, work.claims}].push_back({work, file});
    } catch (const InputError& error) {
      // The list names the file already, and may have to do without names.
      const QString cause = QString(error.what()).remove(readError(path, "").what());
      gathering.skipped.push_back({file, cause.toStdString()});
    }
  }
  for (auto& [lesson, students] : byLesson)
    gathering.rooms.push_back(roomOf(std::move(students), gathering.skipped));
  std::ranges::stable_sort(gathering.rooms, std::greater(),
                           [](const Room& room) { return room.students.size(); });
  return gathering;
}

std::string whyNoClass(const std::string& folder) {
  return fmt::format(
      "'{}' has no hand-in that can be read; put the pages that the students exported there",
      folder);
}

Gathering withoutNames(Gathering gathering) {
  for (Room& room : gathering.rooms) {
    std::ranges::stable_sort(room.students, {}, [](const Student& each) {
      return std::hash<std::string>()(each.work.time);
    });
    for (std::size_t number = 0; Student & each : room.students) {
      each.work.student = fmt::format("Student {}", ++number);
      each.work.time.clear();
      each.file.clear();
    }
  }
  for (std::size_t number = 0; SkippedFile & each : gathering.skipped)
    each = {fmt::format("File {}", ++number), each.reason};
  return gathering;
}

}  // namespace clferry
