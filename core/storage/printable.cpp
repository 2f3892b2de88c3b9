#include "core/storage/printable.hpp"

#include <QRegularExpression>

namespace clferry {

std::string printable(std::string_view text) {
  static const QRegularExpression control(R"(\p{Cc})");
  return QString::fromUtf8(text.data(), std::ssize(text)).replace(control, " ").toStdString();
}

std::string printableLines(std::string_view text) {
  // XML forbids the last two as well.
  static const QRegularExpression control(R"((?![\t\n]|\r\n)[\p{Cc}\x{fffe}\x{ffff}])");
  return QString::fromUtf8(text.data(), std::ssize(text)).replace(control, " ").toStdString();
}

}  // namespace clferry
