#pragma once

#include <QWidget>

#include "core/advice/question.hpp"
#include "ui/session/session.hpp"

class QComboBox;
class QLineEdit;

namespace clferry {

/// The fields of a question for advice, but for the device and the frame.
class QuestionForm : public QWidget {
  Q_OBJECT

 public:
  explicit QuestionForm(Session& session);

  /// Throws InputError for a field that makes no sense.
  [[nodiscard]] advice::Question question() const;
  /// Whether it is about the whole job, with the kernel of the Kernel page.
  [[nodiscard]] bool includesKernel() const;

 Q_SIGNALS:
  void changed();

 private:
  const FrameFields* frame_;
  QComboBox* kernel_;
  QLineEdit* pitch_;
  QLineEdit* offset_;
  QComboBox* allocation_;
  QComboBox* frames_;
  QComboBox* rate_;
  QComboBox* direction_;
  QComboBox* access_;
  QComboBox* object_;
};

}  // namespace clferry
