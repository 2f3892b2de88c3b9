#pragma once

#include <QIcon>

class QAction;

namespace clferry {

enum class Symbol : std::uint8_t {
  run,
  stop,
  open,
  compare,
  save,
  chart,
  table,
  report,
  present,
  help
};

/// `outline` is the data of an SVG path in a square of 24.
void paintOutline(QPainter& painter, const QRectF& place, const QString& outline,
                  const QColor& ink);

/// It takes the palette's colour whenever it is drawn.
QIcon iconOf(Symbol symbol);

/// Gives a page's action a place in the toolbar, under a short name. Returns it.
QAction* asTool(QAction* action, Symbol symbol, const QString& name);

}  // namespace clferry
