#pragma once

#include "core/base/setting.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

/// The field for any setting: a check box for each of its words, or else a line of text.
class SettingField {
 public:
  explicit SettingField(AnySetting setting);

  void addTo(QFormLayout& form) const;
  [[nodiscard]] bool isRowOfTicks() const { return ticks_ && setting_->words.size() <= 2; }

  /// As the setting's option takes it.
  [[nodiscard]] QString text() const;
  void setText(const QString& text) const;

 private:
  AnySetting setting_;
  std::optional<WordTicks> ticks_;
  QLineEdit* line_ = nullptr;
};

}  // namespace clferry
