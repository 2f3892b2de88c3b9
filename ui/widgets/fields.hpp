#pragma once

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <map>
#include <set>

#include "core/model/names.hpp"
#include "ui/labels.hpp"

class QLineEdit;

// What forms are made of.
namespace clferry {

/// A combo box that a long entry does not widen.
QComboBox* comboBox(const QString& objectName, const QStringList& entries = {});
/// The same, where the entries are only suggestions.
QComboBox* typedOrPicked(const QString& objectName, const QStringList& entries);
QComboBox* pixelBox();

/// Of a box whose entries are an enum's values, in order.
template <class E>
E pickedIn(const QComboBox* box) {
  return static_cast<E>(box->currentIndex());
}

QLineEdit* textField(const QString& objectName, const QString& whenEmpty, const QString& tip);

/// It names the field to a screen reader, and its marked letter leads there.
QLabel* labelFor(QWidget* field, const QString& text);

/// A check box for each of some values of an enum. Each is named by its value's word.
template <NamedEnum E>
class Ticks {
 public:
  Ticks(const std::vector<E>& values, QBoxLayout::Direction direction) : widget_(new QWidget) {
    auto* layout = new QBoxLayout(direction, widget_);
    layout->setContentsMargins(0, 2, 0, 0);
    layout->setSpacing(direction == QBoxLayout::TopToBottom ? 2 : 8);
    for (const E value : values) {
      auto* box = boxes_[value] = new QCheckBox(asTitle(name(value)));
      box->setObjectName(qtText(name(value)));
      layout->addWidget(box);
    }
    layout->addStretch();
    widget_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
  }

  void addTo(QFormLayout& form, const QString& title) const {
    form.addRow(labelFor(boxes_.begin()->second, title), widget_);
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
