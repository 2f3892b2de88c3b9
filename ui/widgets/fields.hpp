#pragma once

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <functional>
#include <map>
#include <set>

#include "ui/labels.hpp"
#include "ui/settings/choices.hpp"

// What the groups of rows in the settings panel are made of.
namespace clferry {

/// Called when the user changes a field that other fields depend on.
using OnChange = std::function<void()>;

/// A combo box that a long entry does not widen.
inline QComboBox* comboBox(const QString& objectName, const QStringList& entries = {}) {
  auto* box = new QComboBox;
  box->setObjectName(objectName);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  box->setMinimumContentsLength(8);
  box->setInsertPolicy(QComboBox::NoInsert);
  box->addItems(entries);
  return box;
}

/// A check box for each of some values of an enum. Each is named by its value's word.
template <NamedEnum E>
class Ticks {
 public:
  Ticks(const std::vector<E>& values, QBoxLayout::Direction direction) : widget_(new QWidget) {
    auto* layout = new QBoxLayout(direction, widget_);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(direction == QBoxLayout::TopToBottom ? 2 : 8);
    for (const E value : values) {
      auto* box = boxes_[value] = new QCheckBox(asSentence(name(value)).chopped(1));
      box->setObjectName(qtText(name(value)));
      layout->addWidget(box);
    }
    layout->addStretch();
    widget_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

  void addTo(QFormLayout& form, const QString& title) const {
    auto* label = new QLabel(title);
    label->setBuddy(boxes_.begin()->second);
    form.addRow(label, widget_);
  }

  [[nodiscard]] QWidget* widget() const { return widget_; }
  [[nodiscard]] QCheckBox* box(E value) const { return boxes_.at(value); }

  [[nodiscard]] std::set<E> ticked() const {
    std::set<E> values;
    for (const auto& [value, each] : boxes_) {
      if (each->isChecked()) values.insert(value);
    }
    return values;
  }

  void tick(const std::set<E>& values) const {
    for (const auto& [value, each] : boxes_) each->setChecked(values.contains(value));
  }

 private:
  QWidget* widget_;
  std::map<E, QCheckBox*> boxes_;
};

}  // namespace clferry
