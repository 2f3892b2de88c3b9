#include "ui/session/history.hpp"

#include <QDateTime>
#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/wording.hpp"
#include "core/storage/run_writer.hpp"
#include "ui/session/page.hpp"

namespace clferry {
namespace {

Bytes bytesIn(const QFileInfoList& files) {
  Bytes sum = 0;
  for (const QFileInfo& file : files) sum += static_cast<Bytes>(file.size());
  return sum;
}

void offerToMakeRoom(QWidget* window, const KeptFiles& kept) {
  const QString name = QString(kept.noun) + "Room";
  const QFileInfoList oldest = kept.surplus();
  if (oldest.isEmpty() || window->findChild<QMessageBox*>(name) != nullptr) return;
  auto* box = new QMessageBox(window);
  box->setObjectName(name);
  box->setWindowTitle("Make Room");
  box->setIcon(QMessageBox::Question);
  box->setTextFormat(Qt::PlainText);
  box->setText(
      QString(
          "The %1s that clferry keeps for you take %2, which is over %3.\n\nDelete the oldest "
          "for good? That is %4, up to %6, and frees %5. Copies that you saved elsewhere stay.\n\n"
          "They are in %7")
          .arg(kept.noun, qtText(formatBytes(bytesIn(kept.all()))), qtText(formatBytes(kept.room)),
               qtText(countOf(static_cast<std::size_t>(oldest.size()), kept.noun)),
               qtText(formatBytes(bytesIn(oldest))),
               oldest.front().lastModified().toString("yyyy-MM-dd HH:mm"), kept.folder().path()));
  QPushButton* keep = box->addButton("&Keep All", QMessageBox::RejectRole);
  QPushButton* remove = box->addButton("&Delete the Oldest", QMessageBox::DestructiveRole);
  keep->setObjectName("keepAll");
  remove->setObjectName("deleteOldest");
  box->setDefaultButton(keep);
  QObject::connect(remove, &QPushButton::clicked, box, [box, oldest] {
    for (const QFileInfo& file : oldest) QFile::remove(file.filePath());
    box->deleteLater();
  });
  box->open();
}

}  // namespace

QDir KeptFiles::folder() const {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/clferry/" +
          noun + 's'};
}

QString KeptFiles::newPath(const Measurement& writer, const Page& page, QString title) const {
  QObject::connect(&writer, &Measurement::finished, &page,
                   [&page, kept = *this] { offerToMakeRoom(page.window(), kept); });
  folder().mkpath(".");
  title.replace(QRegularExpression(R"([\x00-\x1f/\\:*?"<>|])"), " ").truncate(60);
  const QString time = QDateTime::currentDateTimeUtc().toString("yyyyMMdd-HHmmss-zzz");
  return folder().filePath((time + ' ' + title).trimmed() + ending);
}

QFileInfoList KeptFiles::all() const {
  return folder().entryInfoList({QString("*") + ending}, QDir::Files, QDir::Name | QDir::Reversed);
}

QFileInfoList KeptFiles::surplus() const {
  QFileInfoList staying = all();
  QFileInfoList going;
  Bytes taken = bytesIn(staying);
  if (taken <= room) return {};
  while (staying.size() > 1 && taken > room / 4 * 3) {
    going.prepend(staying.takeLast());
    taken -= static_cast<Bytes>(going.front().size());
  }
  return going;
}

QString KeptFiles::describe(const QFileInfo& file) const {
  return (file.lastModified().toString("yyyy-MM-dd  HH:mm:ss   ") +
          file.fileName().remove(ending).section(' ', 1))
      .trimmed();
}

void keepRuns(PlanRunner& runner, const QString& title, const Page& page) {
  page.session().tasks().attempt([&] {
    const auto file = std::make_shared<RunFileWriter>(keptRuns.newPath(runner, page, title),
                                                      RunFileWriter::IfEmpty::dropped);
    runner.saveWith([file](const Event& event) { file->append(event); });
  });
}

}  // namespace clferry
