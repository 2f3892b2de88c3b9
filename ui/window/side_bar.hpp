#pragma once

#include <QListWidget>

#include "ui/session/page.hpp"

namespace clferry {

/// The list of pages, each with its icon above its name.
class SideBar : public QListWidget {
 public:
  SideBar();

  void add(const PageInfo& page);
  /// Marks the row of the page that is measuring; -1 for none.
  void markRunning(int row);
};

}  // namespace clferry
