#pragma once

#include <QTabBar>

namespace clferry {

/// Where room is short, its tabs give up their padding before any is scrolled out of sight. A line
/// marks the chosen one, which Qt hardly does on dark ground.
class SnugTabBar : public QTabBar {
 public:
  SnugTabBar();

 protected:
  [[nodiscard]] QSize tabSizeHint(int index) const override;
  [[nodiscard]] QSize minimumTabSizeHint(int index) const override;
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace clferry
