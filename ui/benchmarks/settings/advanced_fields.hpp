#pragma once

#include <functional>

#include "ui/benchmarks/settings/choices.hpp"
#include "ui/benchmarks/settings/setting_field.hpp"
#include "ui/widgets/fields.hpp"

class QSpinBox;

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
  std::map<AnySetting, SettingField> fields_;
  QComboBox* phantom_ =
      comboBox("phantom", {"Modified", "Original"}, "The modified phantom has more contrast");
  QSpinBox* timeout_;
  QPushButton* reset_;
};

}  // namespace clferry
