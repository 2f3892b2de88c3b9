#include "ui/widgets/images/level_sliders.hpp"

#include <QSlider>

#include "ui/widgets/fields.hpp"

namespace clferry {
namespace {

constexpr int sliderSteps = 1000;

}  // namespace

LevelSliders::LevelSliders() {
  setLayout(new QFormLayout);
  level_ = addSlider("Grey &level", "The value that is shown as middle grey", 0);
  level_->setObjectName("level");
  window_ = addSlider("Range", "The range of values from black to white, or the “window”", 1);
  window_->setObjectName("window");
  setFocusPolicy(Qt::StrongFocus);
  setFocusProxy(level_);
  reset();
}

QSlider* LevelSliders::addSlider(const QString& name, const QString& tip, int least) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setRange(least, sliderSteps);
  slider->setSingleStep(5);
  slider->setPageStep(50);
  slider->setToolTip(tip);
  slider->setMinimumWidth(160);
  qobject_cast<QFormLayout*>(layout())->addRow(name, slider);
  connect(slider, &QSlider::valueChanged, this, &LevelSliders::moved);
  return slider;
}

Levels LevelSliders::levelsWithin(Levels range) const {
  const double step = (range.white - range.black) / sliderSteps;
  const double middle = range.black + step * level_->value();
  const double half = step * window_->value() / 2;
  return {middle - half, middle + half};
}

void LevelSliders::choose(Levels levels, Levels range) {
  const double step = (range.white - range.black) / sliderSteps;
  level_->setValue(qRound(((levels.black + levels.white) / 2 - range.black) / step));
  window_->setValue(qRound((levels.white - levels.black) / step));
}

void LevelSliders::reset() {
  level_->setValue(sliderSteps / 2);
  window_->setValue(sliderSteps);
}

}  // namespace clferry
