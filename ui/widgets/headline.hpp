#pragma once

#include <QLabel>

namespace clferry {

/// A page's answer, in one sentence above all else.
class Headline : public QLabel {
 public:
  explicit Headline(const QString& objectName);

  /// A new answer is not out of date.
  void say(const QString& answer);
  /// Whether what it answers has been edited since.
  void setOutOfDate(bool outOfDate);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QString answer_;
  bool outOfDate_ = false;
};

}  // namespace clferry
