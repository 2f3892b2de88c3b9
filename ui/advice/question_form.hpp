#pragma once

#include <QWidget>

#include "core/model/advice/advice_question.hpp"
#include "ui/settings/frame_fields.hpp"

class QComboBox;
class QLineEdit;

namespace clferry {

/// The fields of a question for advice.
class QuestionForm : public QWidget {
  Q_OBJECT

 public:
  QuestionForm();

  void setInventory(Inventory inventory);
  void useImage(const QString& path, const Frame& image) { frame_.useImage(path, image); }

  /// Throws InputError for a field that makes no sense.
  [[nodiscard]] advice::Question question() const;
  /// Throws NoDeviceError.
  [[nodiscard]] const DeviceInfo& device() const;
  /// Empty while the frame is only described.
  [[nodiscard]] Frame image() const { return frame_.image(); }

 Q_SIGNALS:
  void imageAsked();
  void changed();

 private:
  Inventory inventory_;
  QComboBox* device_;
  FrameFields frame_;
  QLineEdit* pitch_;
  QLineEdit* offset_;
  QComboBox* allocation_;
  QComboBox* rate_;
  QComboBox* direction_;
  QComboBox* access_;
  QComboBox* object_;
};

}  // namespace clferry
