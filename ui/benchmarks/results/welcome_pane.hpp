#pragma once

#include <QWidget>
#include <functional>

namespace clferry {

/// What to do first. It stands where the chart will be. Its links name pages.
QWidget* welcomePane(const std::function<void(const QString&)>& turnToPage);

}  // namespace clferry
