#pragma once

#include <functional>

#include "ui/settings/choices.hpp"
#include "ui/widgets/fields.hpp"

class QLineEdit;
class QPushButton;
class QSpinBox;
class QToolButton;

namespace clferry {

/// The settings that few runs need, folded away, and Reset.
class AdvancedFields : public QObject {
 public:
  explicit AdvancedFields(const std::function<void()>& reset);
  void addTo(QFormLayout& form);

  void read(Choices& choices) const;
  void write(const Choices& choices) const;

 private:
  QToolButton* unfold_;
  Ticks<ObjectUse> objects_{allOf<ObjectUse>(), QBoxLayout::LeftToRight};
  Ticks<Pages> pages_{allOf<Pages>(), QBoxLayout::LeftToRight};
  Ticks<ContextScope> contexts_{allOf<ContextScope>(), QBoxLayout::LeftToRight};
  QLineEdit* hostOffsets_;
  QLineEdit* pitch_;
  QLineEdit* region_;
  QLineEdit* workGroups_;
  QLineEdit* radii_;
  Ticks<Reads> reads_{allOf<Reads>(), QBoxLayout::TopToBottom};
  QComboBox* phantom_ = comboBox("phantom", {"Modified", "Original"});
  QSpinBox* timeout_;
  QPushButton* reset_;
};

}  // namespace clferry
