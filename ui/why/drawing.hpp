#pragma once

#include <QWidget>
#include <functional>

#include "core/report/document.hpp"
#include "core/storage/file_kind.hpp"

namespace clferry {

/// A picture that fits any area, in the painter's font.
struct Drawing {
  std::string title;
  std::string words;  ///< What it shows. They stand under it.
  std::function<void(QPainter&, const QRectF&, const QPalette&)> paint{};
};

class DrawingView : public QWidget {
 public:
  DrawingView(const QString& objectName, const QString& title);

  /// One that cannot paint stands for its words alone.
  void showDrawing(Drawing drawing);
  [[nodiscard]] const Drawing& drawing() const { return drawing_; }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Drawing drawing_;
};

/// The bytes of a PNG or an SVG, on white. It needs a QApplication.
QByteArray fileOf(const Drawing& drawing, FileKind kind);
report::Picture pictureOf(const Drawing& drawing);

}  // namespace clferry
