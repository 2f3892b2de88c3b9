#pragma once

#include <QFontMetricsF>
#include <QString>
#include <span>
#include <string>
#include <string_view>

#include "core/base/device.hpp"

class QLabel;

// Qt takes text that looks like HTML for HTML. Text from users, files and drivers goes through
// these.
namespace clferry {

inline QString qtText(std::string_view text) {
  return QString::fromUtf8(text.data(), std::ssize(text));
}

/// For tool tips and chart labels, which have no plain-text mode.
QString asRichText(std::string_view text);

/// A two-column table, as rich text.
QString asRichText(std::span<const Detail> details);
/// The same, for figures in a tool tip, which would be wrapped until it is square.
QString asUnwrappedText(std::span<const Detail> details);

/// For a menu or a button, which would take an ampersand for the mark of a key.
inline QString asMenuText(std::string_view text) { return qtText(text).replace('&', "&&"); }

/// A word of the model's, with a capital.
QString asTitle(std::string_view word);

QString joinedText(std::span<const std::string> parts, QChar between);

/// A message that begins with a capital and ends with a full stop.
QString asSentence(std::string_view message);

/// A label that shows its text as it is, and wraps it.
QLabel* plainLabel(const QString& objectName, const QString& text = {});

/// The same, smaller and quieter.
QLabel* hintLabel(const QString& objectName, const QString& text = {});

/// The text, shortened to fit the width. Empty where too little of it would be left to mean
/// anything.
QString readablePart(const QString& text, const QFontMetricsF& metrics, Qt::TextElideMode mode,
                     qreal width);

}  // namespace clferry
