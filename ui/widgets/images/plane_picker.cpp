#include "ui/widgets/images/plane_picker.hpp"

#include <QSlider>

#include "core/base/frames/axes.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

PlanePicker::PlanePicker(const QString& name)
    : plane_(new QComboBox), slice_(new QSlider(Qt::Horizontal)) {
  plane_->setObjectName(name + "Plane");
  plane_->addItems({"xy", "xz", "yz"});
  plane_->setToolTip("The plane that cuts the volume. Its first axis runs across.");
  plane_->setAccessibleName("Plane of the " + name);
  slice_->setObjectName(name + "Slice");
  slice_->setToolTip("Where the plane cuts it");
  slice_->setAccessibleName("Slice of the " + name);
  setLayout(sideBySide({plane_, {slice_, 1}}));
  const auto move = [this] {
    shown_ = {};
    Q_EMIT moved();
  };
  connect(plane_, &QComboBox::currentIndexChanged, this, &PlanePicker::goToMiddle);
  connect(plane_, &QComboBox::currentIndexChanged, this, move);
  connect(slice_, &QSlider::valueChanged, this, move);
  hide();
}

Axes PlanePicker::plane() const { return pickedIn<Axes>(plane_); }

void PlanePicker::goToMiddle() {
  const QSignalBlocker quiet(slice_);
  const auto count = static_cast<int>(planeCount(size_, plane()));
  slice_->setRange(0, count - 1);
  slice_->setValue(count / 2);
}

Frame PlanePicker::planeOf(const Frame& volume) {
  if (volume.bytes().data() != volume_.bytes().data() || volume.shape() != volume_.shape())
    shown_ = {};
  volume_ = volume;
  setVisible(volume.size().isVolume());
  if (!volume.size().isVolume()) return volume;
  if (std::exchange(size_, volume.size()) != volume.size()) goToMiddle();
  if (shown_.empty())
    shown_ = clferry::planeOf(volume, plane(), static_cast<std::uint32_t>(slice_->value()));
  return shown_;
}

QString PlanePicker::caption() const {
  if (!volume_.size().isVolume()) return {};
  return QString(", %1 = %2").arg(QString("zyx").at(plane_->currentIndex())).arg(slice_->value());
}

std::size_t PlanePicker::indexOf(QPoint pixel) const {
  const Size size = volume_.size();
  std::array place{pixel.x(), pixel.y(), size.isVolume() ? slice_->value() : 0};
  if (size.isVolume() && plane() != Axes::xy) place = swapped(place, Axes::yz);
  if (size.isVolume() && plane() == Axes::yz) place = swapped(place, Axes::xy);
  const auto along = [&](std::size_t axis) { return static_cast<std::size_t>(place.at(axis)); };
  return (along(2) * size.height + along(1)) * size.width + along(0);
}

}  // namespace clferry
