#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

#include "core/base/names.hpp"

class QWidget;

namespace clferry {

enum class Appearance : std::uint8_t { system, light, dark };
constexpr auto namesOf(Appearance) { return names("System", "Light", "Dark"); }

QPalette lightPalette();
QPalette darkPalette();

/// The user's choice is remembered between starts.
Appearance savedAppearance();
void setAppearance(Appearance appearance);

/// A route's colour, by its number, of which colour-blind readers can tell the first eight apart.
QColor caseColour(std::size_t number);
/// Past those, lines are told apart by their dashes.
Qt::PenStyle caseLine(std::size_t number);

/// `share` of `colour` over `ground`.
QColor blend(const QColor& colour, const QColor& ground, float share);
/// For text that matters less.
QColor mutedText(const QPalette& palette);
/// For what must catch the eye: the focus, a keyword.
QColor accentText(const QPalette& palette);
/// For text that reports a gain.
QColor gainText(const QPalette& palette);
/// For text that reports a failure.
QColor alarmText(const QPalette& palette);

/// Amber, with a stripe at the left. Call it from the widget's paint event.
void paintWarningGround(QWidget& widget);

void scaleFont(QWidget& widget, double factor, QFont::Weight weight = QFont::Normal);
/// Of a widget and all that is in it.
void scaleText(QWidget& parent, double factor);

}  // namespace clferry
