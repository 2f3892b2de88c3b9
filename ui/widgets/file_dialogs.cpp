#include "ui/widgets/file_dialogs.hpp"

#include <QFileDialog>
#include <QSettings>

namespace clferry {
namespace {

QFileDialog* dialogFor(QWidget* window, const QString& title, const QString& filter,
                       const UsePaths& use) {
  auto* dialog = new QFileDialog(window, title, QSettings().value("folder").toString(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::filesSelected, window, [use](const QStringList& paths) {
    if (paths.isEmpty()) return;
    QSettings().setValue("folder", QFileInfo(paths.front()).path());
    use(paths);
  });
  return dialog;
}

}  // namespace

void askToOpen(QWidget* window, const QString& title, const QString& filter, Pick pick,
               const UsePaths& use) {
  QFileDialog* dialog = dialogFor(window, title, filter, use);
  dialog->setFileMode(pick == Pick::one ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
  dialog->open();
}

void askToOpen(QWidget* window, const QString& title, const QString& filter, const UsePath& use) {
  askToOpen(window, title, filter, Pick::one, [use](auto& paths) { use(paths.front()); });
}

void askToOpenIn(const QString& folder, QWidget* window, const QString& title,
                 const UsePaths& use) {
  auto* dialog = new QFileDialog(window, title, folder);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setFileMode(QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::filesSelected, window, use);
  dialog->open();
}

void askForFolder(QWidget* window, const QString& title, const UsePath& use) {
  QFileDialog* dialog = dialogFor(window, title, {}, [use](auto& paths) { use(paths.front()); });
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  dialog->open();
}

void askToSave(QWidget* window, const QString& title, const QString& fileName, const UsePath& use) {
  const QString ending = QFileInfo(fileName).suffix();
  QFileDialog* dialog = dialogFor(window, title, QString("%1 (*.%2)").arg(ending.toUpper(), ending),
                                  [use](auto& paths) { use(paths.front()); });
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(ending);
  dialog->selectFile(fileName);
  dialog->open();
}

}  // namespace clferry
