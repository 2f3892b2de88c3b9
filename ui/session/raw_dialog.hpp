#pragma once

#include <QDialog>

#include "core/images/raw_image.hpp"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace clferry {

/// Asks how a raw file is laid out. It can be accepted only while the answer fits the file's
/// length.
class RawDialog : public QDialog {
 public:
  /// It opens with `last` if that fits the file, and else with the likeliest frame that does.
  explicit RawDialog(const QString& path, std::optional<RawLayout> last = {},
                     QWidget* parent = nullptr);

  /// For `readRawImage`. Nothing while the answer does not fit.
  [[nodiscard]] std::optional<RawLayout> rawLayout() const { return answer_; }

 private:
  void check();

  Bytes length_;
  std::optional<RawLayout> answer_;
  QLineEdit* size_;
  QComboBox* pixel_;
  QCheckBox* bigEndian_;
  QLabel* verdict_;
  QPushButton* open_ = nullptr;
};

}  // namespace clferry
