#pragma once

#include <QWidget>

#include "core/model/advice/advice_question.hpp"

class QComboBox;
class QLineEdit;

namespace clferry {

/// The fields of a question for advice.
class QuestionForm : public QWidget {
  Q_OBJECT

 public:
  QuestionForm();

  void setInventory(Inventory inventory);
  /// Adds the image to the frames, in place of an earlier one, and chooses it.
  void useImage(const QString& name, Frame image);

  /// Throws InputError for a field that makes no sense.
  [[nodiscard]] advice::Question question() const;
  /// Throws NoDeviceError.
  [[nodiscard]] const DeviceInfo& device() const;
  /// Empty while the frame is only described.
  [[nodiscard]] Frame image() const;

 Q_SIGNALS:
  void imageAsked();

 private:
  void showFrame();

  Inventory inventory_;
  Frame image_;
  QComboBox* device_;
  QComboBox* frame_;
  QComboBox* size_;
  QComboBox* pixel_;
  QLineEdit* pitch_;
  QLineEdit* offset_;
  QComboBox* allocation_;
  QComboBox* rate_;
  QComboBox* direction_;
  QComboBox* access_;
  QComboBox* object_;
};

}  // namespace clferry
