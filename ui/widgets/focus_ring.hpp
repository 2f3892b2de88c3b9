#pragma once

class QWidget;

namespace clferry {

/// Rings whatever has the focus, from the moment that a key moves it until the mouse is used. Qt's
/// own marks are faint, and its views of text, tables and charts have none.
void ringTheFocusIn(QWidget& window);

}  // namespace clferry
