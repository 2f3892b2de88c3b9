#pragma once

#include "ui/why/drawing.hpp"

class QTabBar;

namespace clferry {

/// The two pictures that stand beside the source while the Why view is on show.
class PictureTabs : public QWidget {
 public:
  explicit PictureTabs(DrawingView& memory);

  [[nodiscard]] DrawingView& roofline() const { return *roofline_; }
  void turnToMemory();

 private:
  QTabBar* tabs_;
  DrawingView* roofline_;
};

}  // namespace clferry
