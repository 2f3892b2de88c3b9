#pragma once

#include <QStringList>
#include <functional>

class QWidget;

// Dialogs that return at once, and remember their folder.
namespace clferry {

using UsePath = std::function<void(const QString&)>;
using UsePaths = std::function<void(const QStringList&)>;

enum class Pick : std::uint8_t { one, several };

void askToOpen(QWidget* window, const QString& title, const QString& filter, Pick pick,
               const UsePaths& use);
void askToOpen(QWidget* window, const QString& title, const QString& filter, const UsePath& use);
/// The same in a folder of clferry's own, which is not remembered.
void askToOpenIn(const QString& folder, QWidget* window, const QString& title, const UsePaths& use);
void askForFolder(QWidget* window, const QString& title, const UsePath& use);
/// The name's ending is added to one that has none.
void askToSave(QWidget* window, const QString& title, const QString& fileName, const UsePath& use);

}  // namespace clferry
