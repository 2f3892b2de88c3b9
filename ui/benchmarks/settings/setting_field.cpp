#include "ui/benchmarks/settings/setting_field.hpp"

#include "ui/benchmarks/settings/choices.hpp"

namespace clferry {

SettingField::SettingField(AnySetting setting) : setting_(setting) {
  if (isTicked(setting)) {
    ticks_.emplace(joinedText(setting->words, ',').split(','),
                   setting->words.size() <= 2 ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    ticks_->widget()->setToolTip(qtText(setting->tip));
  } else {
    line_ = textField(qtText(setting.camelName()), asTitle(setting->usual + setting->unset),
                      qtText(setting->tip));
  }
}

void SettingField::addTo(QFormLayout& form) const {
  const QString label = qtText(setting_->label);
  ticks_ ? ticks_->addTo(form, label) : form.addRow(label, line_);
}

QString SettingField::text() const { return ticks_ ? ticks_->words().join(',') : line_->text(); }

void SettingField::setText(const QString& text) const {
  ticks_ ? ticks_->tickWords(text.split(',')) : line_->setText(text);
}

}  // namespace clferry
