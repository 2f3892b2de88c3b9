#pragma once

#include <QBoxLayout>
#include <QSplitter>

namespace clferry {

/// A part of a box layout, with its share of the spare room.
struct Placed {
  // NOLINTBEGIN(google-explicit-constructor)
  Placed(QWidget* part, int share = 0) : widget(part), stretch(share) {}
  Placed(QLayout* part, int share = 0) : layout(part), stretch(share) {}
  // NOLINTEND(google-explicit-constructor)

  QWidget* widget = nullptr;
  QLayout* layout = nullptr;
  int stretch;
};

inline Placed spareRoom(int share = 0) { return {static_cast<QWidget*>(nullptr), share}; }

// Neither has margins. Without a spacing, they take their parent's.
QBoxLayout* stacked(std::initializer_list<Placed> parts, int spacing = -1);
QBoxLayout* sideBySide(std::initializer_list<Placed> parts, int spacing = -1);

/// Gives it the style's margins back, and returns it.
QBoxLayout* padded(QBoxLayout* layout);
QWidget* paneOf(QLayout* layout);

/// Two parts that share their room in the given proportion until the user changes it.
QSplitter* splitOf(Qt::Orientation orientation, QWidget* first, QWidget* second, double firstShare);

}  // namespace clferry
