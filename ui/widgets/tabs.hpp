#pragma once

#include <QWidget>

class QBoxLayout;
class QStackedWidget;
class QTabBar;

namespace clferry {

/// Views of one thing, one at a time. It has an action for each, which turns to it.
class Tabs : public QWidget {
 protected:
  Tabs(const QString& objectName, const QString& title);

  /// The tab has the view's accessible name.
  void addView(QWidget* view);
  void addBesideTabs(QWidget* button);
  void turnTo(QWidget* view);
  /// If the view on show goes, the first takes its place.
  void offer(QWidget* view, bool offered);
  [[nodiscard]] QStackedWidget& views() const { return *views_; }

 private:
  QBoxLayout* top_;
  QTabBar* tabs_;
  QStackedWidget* views_;
};

}  // namespace clferry
