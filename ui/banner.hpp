#pragma once

#include <QWidget>

#include "core/model/device.hpp"

class QLabel;
class QPushButton;

namespace clferry {

class DeviceSurvey;

/// A problem, shown above the results in place of a dialog.
class Banner : public QWidget {
  Q_OBJECT

 public:
  /// Escape in `window` dismisses it. It tells by itself what the survey finds wrong, and offers
  /// the doctor; `comfort` says what works with no device.
  Banner(QWidget& window, DeviceSurvey& survey, const QString& comfort = {});

  /// Adds to what it already says.
  void tell(const QString& message);
  void dismiss();

 protected:
  bool eventFilter(QObject* window, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void tellOf(const Inventory& inventory, const QString& comfort);

  QLabel* text_;
  QPushButton* doctor_;
  QPushButton* retry_;
  QStringList messages_;
};

}  // namespace clferry
