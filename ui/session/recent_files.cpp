#include "ui/session/recent_files.hpp"

#include <QDateTime>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>

#include "core/base/wording.hpp"
#include "core/files/run_writer.hpp"
#include "ui/session/page.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

void keepRuns(PlanRunner& runner, const QString& title, const Page& page) {
  page.session().tasks().attempt([&] {
    const auto file =
        std::make_shared<RunFileWriter>(keptRuns.newPath(title), RunFileWriter::IfEmpty::dropped);
    runner.saveWith([file](const Event& event) { file->append(event); });
  });
  QObject::connect(&runner, &PlanRunner::finished, &page,
                   [&page] { offerToMakeRoom(page.window(), keptRuns); });
}

QMenu* addRecentMenu(QMenu& menu, const QString& title, const KeptFiles& kept,
                     const UsePath& open) {
  QMenu* list = menu.addMenu(title);
  QObject::connect(list, &QMenu::aboutToShow, list, [&menu, list, kept, open] {
    constexpr qsizetype mostListed = 20;
    const QFileInfoList files = kept.all();
    list->clear();
    for (const QFileInfo& file : files.mid(0, mostListed)) {
      list->addAction(asMenuText(kept.describe(file).toStdString()),
                      [open, file] { open(file.filePath()); });
    }
    if (files.isEmpty()) list->addAction(QString("No %1s yet").arg(kept.noun))->setEnabled(false);
    if (files.size() <= mostListed) return;
    list->addSeparator();
    list->addAction("&Older Ones…", [&menu, kept, open] {
      askToOpenIn(kept.folder().path(), menu.parentWidget()->window(), "Open an Older One", open);
    });
  });
  return list;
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

}  // namespace clferry
