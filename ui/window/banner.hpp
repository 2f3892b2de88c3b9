#pragma once

#include <QWidget>

#include "core/base/device.hpp"

class QLabel;
class QPushButton;

namespace clferry {

class Session;

/// A problem, shown above the page in place of a dialog.
class Banner : public QWidget {
  Q_OBJECT

 public:
  /// Escape in `window` dismisses it. It tells by itself of the session's problems, and offers the
  /// doctor for those of a driver.
  Banner(QWidget& window, Session& session);

  /// Adds to what it already says.
  void tell(const QString& message);
  void dismiss();

 protected:
  bool eventFilter(QObject* window, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void tellOf(const Inventory& inventory);

  QLabel* text_;
  QPushButton* doctor_;
  QPushButton* retry_;
  QStringList messages_;
};

}  // namespace clferry
