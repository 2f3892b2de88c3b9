#pragma once

#include <QWidget>

#include "core/user_kernel/report/tuning.hpp"

class QComboBox;

namespace clferry {

/// The time of each pair of values of two parameters, which the user picks.
class HeatMapView : public QWidget {
  Q_OBJECT

 public:
  HeatMapView();

  /// It may be null.
  void showTuning(std::shared_ptr<const user::Tuning> tuning);
  /// With a title, on white. Null if there is no map.
  [[nodiscard]] QImage picture() const;

 Q_SIGNALS:
  void caseChosen(std::size_t caseIndex);

 protected:
  void changeEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  void choosePair();
  [[nodiscard]] QRectF area() const;
  [[nodiscard]] std::optional<std::size_t> caseAt(QPointF point) const;

  std::shared_ptr<const user::Tuning> tuning_;
  std::optional<user::HeatMap> map_;
  QWidget* pickers_;
  QComboBox* across_;
  QComboBox* down_;
};

}  // namespace clferry
