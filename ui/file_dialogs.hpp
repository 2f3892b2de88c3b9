#pragma once

#include <QString>
#include <functional>

class QWidget;

// Dialogs that start in the folder where the last one ended. Each returns at once.
namespace clferry {

using UsePath = std::function<void(const QString&)>;

void askToOpen(QWidget* window, const QString& title, const QString& filter, const UsePath& use);

/// The suggested name's ending is also the filter.
void askToSave(QWidget* window, const QString& title, const QString& fileName, const UsePath& use);

}  // namespace clferry
