#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/names.hpp"
#include "core/base/units.hpp"

class QIODevice;

namespace clferry {

/// One cell as it stands in the file: RFC 4180, with a decimal point in every locale.
class Cell {
 public:
  // A cell is made from any value that a column can hold.
  // NOLINTBEGIN(google-explicit-constructor)
  Cell() = default;
  /// Text that a spreadsheet would take for a formula gets a leading apostrophe.
  Cell(std::string_view given);
  Cell(const std::string& text) : Cell(std::string_view(text)) {}
  Cell(double number);
  Cell(Millis time) : Cell(time.count()) {}
  Cell(Rate rate) : Cell(rate.gbPerSecond) {}
  Cell(std::same_as<bool> auto flag) : text_(flag ? "true" : "false") {}
  template <std::unsigned_integral T>
    requires(!std::same_as<T, bool>)
  Cell(T count) : text_(std::to_string(count)) {}
  Cell(NamedEnum auto value) : Cell(name(value)) {}
  template <class T>
  Cell(const std::optional<T>& value) : Cell(value ? Cell(*value) : Cell()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

struct NamedCell {
  std::string column;
  Cell cell;
};

/// Writes rows that name their own columns, and the header before the first.
class CsvWriter {
 public:
  explicit CsvWriter(QIODevice& out) : out_(&out) {}

  void header(std::span<const NamedCell> fields);
  void row(std::span<const NamedCell> fields);

 private:
  QIODevice* out_;
  bool hasHeader_ = false;
};

}  // namespace clferry
