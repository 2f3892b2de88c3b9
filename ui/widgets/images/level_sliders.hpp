#pragma once

#include <QWidget>

#include "core/base/frames/levels.hpp"

class QSlider;

namespace clferry {

/// Level and Window: which of a frame's values are shown from black to white.
class LevelSliders : public QWidget {
  Q_OBJECT

 public:
  LevelSliders();

  /// The chosen part of a frame's whole range.
  [[nodiscard]] Levels levelsWithin(Levels range) const;
  void choose(Levels levels, Levels range);
  void reset();

 Q_SIGNALS:
  void moved();

 private:
  QSlider* addSlider(const QString& name, const QString& tip, int least);

  QSlider* level_ = nullptr;
  QSlider* window_ = nullptr;
};

}  // namespace clferry
