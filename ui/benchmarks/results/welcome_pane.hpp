#pragma once

#include <QTextBrowser>

namespace clferry {

/// What to do first. It stands where the chart will be.
class WelcomePane : public QTextBrowser {
  Q_OBJECT

 public:
  WelcomePane();

 Q_SIGNALS:
  void pageWanted(const QString& name);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void fill();
};

}  // namespace clferry
