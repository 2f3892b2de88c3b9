#pragma once

#include <QStringList>
#include <functional>

class QWidget;

// Dialogs that return at once, and remember their folder.
namespace clferry {

void askForFile(QWidget* window, const QString& title, const QString& filter,
                const std::function<void(const QString& path)>& use);
void askForFiles(QWidget* window, const QString& title, const QString& filter,
                 const std::function<void(const QStringList& paths)>& use);
/// The name's ending is added to one that has none.
void askWhereToSave(QWidget* window, const QString& title, const QString& fileName,
                    const std::function<void(const QString& path)>& use);

}  // namespace clferry
