#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace clferry {

/// A problem, shown above the results in place of a dialog.
class Banner : public QWidget {
  Q_OBJECT

 public:
  Banner();

  /// Adds to what it already says.
  void tell(const QString& message);
  /// The same, with a button that asks for another look at the devices.
  void tellAndOfferRetry(const QString& message);
  void dismiss();

 Q_SIGNALS:
  void retryAsked();

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QLabel* text_;
  QPushButton* retry_;
  QStringList messages_;
};

}  // namespace clferry
