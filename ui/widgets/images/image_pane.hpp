#pragma once

#include <QWidget>

#include "core/base/frames/calibration.hpp"
#include "core/base/frames/levels.hpp"
#include "core/run/run.hpp"

class QCheckBox;
class QLabel;

namespace clferry {

class ImageView;
class LevelSliders;
class PlanePicker;

/// The frame beside what the device made of it: the chosen case's calculated result, else the
/// transpose, or where a result is wrong. The two zoom and pan together, and stand one above the
/// other where that makes them larger. Of a volume, each shows a plane.
class ImagePane : public QWidget {
  Q_OBJECT

 public:
  ImagePane();

  // A frame that has not been on the device yet. It stays on show until `followRun`.
  void showFrame(const Frame& frame);
  void showPhantom(Shape shape);
  /// Empty, until a run of the user's kernel. Such a result is shown in its own range of values.
  void awaitKernel();
  /// Of the user's image, whose values are then told as its file means them.
  void calibrate(const Calibration& calibration) { calibration_ = calibration; }

  void followRun() { followsRun_ = true; }
  void showRun(const Run& run, std::size_t chosenCase);

 private:
  QWidget* menuButton();
  void setLeft(const Frame& frame, bool exact);
  void refresh();
  void tellValue(const ImageView& view, std::optional<QPoint> pixel);
  [[nodiscard]] bool showsDifference() const;

  ImageView* left_;
  ImageView* right_;
  PlanePicker* leftPlane_;
  PlanePicker* rightPlane_;
  QLabel* leftCaption_;
  QLabel* rightCaption_;
  QLabel* readout_;
  LevelSliders* sliders_;
  QCheckBox* differenceWanted_;

  bool followsRun_ = false;
  bool ofKernel_ = false;
  Frame frame_;
  Calibration calibration_;
  Levels range_;
  Size zoomedSize_;     ///< The zoom lasts while frames are of this size.
  bool exact_ = false;  ///< False for a preview, whose values are not the frame's.
  QString summary_;
  QString placeholder_;
  std::optional<Picture> output_;
  std::optional<Picture> difference_;
  bool chosenTurns_ = false;  ///< The chosen case makes rows of the frame's columns.
};

}  // namespace clferry
