#pragma once

#include <QFontMetrics>
#include <QPalette>
#include <vector>

class QPainter;

namespace clferry {

/// Black or white, whichever reads better.
QColor inkOn(const QColor& ground);

/// Colours with their meanings, in as many lines as they need.
class Legend {
 public:
  Legend(const QFontMetrics& metrics, int width) : metrics_(metrics), width_(width) {}

  void add(const QColor& colour, const QString& text);
  /// Of its last line.
  [[nodiscard]] int width() const { return entries_.back().place.right(); }
  [[nodiscard]] int height() const;
  void paint(QPainter& painter, QPoint corner, const QPalette& palette) const;

 private:
  struct Entry {
    QColor colour;
    QString text;
    QRect place;
  };

  QFontMetrics metrics_;
  int width_;
  std::vector<Entry> entries_;
};

}  // namespace clferry
