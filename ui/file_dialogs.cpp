#include "ui/file_dialogs.hpp"

#include <QFileDialog>
#include <QSettings>

namespace clferry {
namespace {

QFileDialog* fileDialog(QWidget* window, const QString& title, const QString& filter,
                        const UsePath& use) {
  auto* dialog = new QFileDialog(window, title, QSettings().value("folder").toString(), filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, window, [use](const QString& path) {
    QSettings().setValue("folder", QFileInfo(path).path());
    use(path);
  });
  return dialog;
}

}  // namespace

void askToOpen(QWidget* window, const QString& title, const QString& filter, const UsePath& use) {
  QFileDialog* dialog = fileDialog(window, title, filter, use);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void askToSave(QWidget* window, const QString& title, const QString& fileName, const UsePath& use) {
  const QString ending = QFileInfo(fileName).suffix();
  QFileDialog* dialog =
      fileDialog(window, title, QString("%1 (*.%2)").arg(ending.toUpper(), ending), use);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(ending);
  dialog->selectFile(fileName);
  dialog->open();
}

}  // namespace clferry
