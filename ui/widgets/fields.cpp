#include "ui/widgets/fields.hpp"

#include <QLineEdit>

#include "core/base/frames/shape.hpp"

namespace clferry {

QFormLayout* formOf(QWidget* parent) {
  auto* form = new QFormLayout(parent);
  form->setContentsMargins(0, 0, 0, 0);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return form;
}

QComboBox* comboBox(const QString& objectName, const QStringList& entries) {
  auto* box = new QComboBox;
  box->setObjectName(objectName);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  box->setMinimumContentsLength(8);
  box->addItems(entries);
  return box;
}

QComboBox* typedOrPicked(const QString& objectName, const QStringList& entries) {
  QComboBox* box = comboBox(objectName, entries);
  box->setEditable(true);
  box->setInsertPolicy(QComboBox::NoInsert);
  box->setCompleter(nullptr);
  return box;
}

QComboBox* pixelBox() {
  constexpr auto meanings = names("8-bit grey", "16-bit grey", "half float", "float", "double",
                                  "8-bit colour", "float colour", "signed 8-bit", "signed 16-bit",
                                  "32-bit", "signed 32-bit", "packed colour");
  QComboBox* box = comboBox("pixel");
  for (const PixelType pixel : allOf<PixelType>()) {
    box->addItem(qtText(name(pixel)) + " · " +
                 qtText(meanings.at(static_cast<std::size_t>(pixel))));
  }
  return box;
}

QLineEdit* textField(const QString& objectName, const QString& whenEmpty, const QString& tip) {
  auto* field = new QLineEdit;
  field->setObjectName(objectName);
  field->setPlaceholderText(whenEmpty);
  field->setToolTip(tip);
  return field;
}

QLabel* labelFor(QWidget* field, const QString& text) {
  auto* label = new QLabel(text);
  label->setBuddy(field);
  return label;
}

WordTicks::WordTicks(const QStringList& words, QBoxLayout::Direction direction)
    : widget_(new QWidget) {
  auto* layout = new QBoxLayout(direction, widget_);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(direction == QBoxLayout::TopToBottom ? 2 : 8);
  for (const QString& word : words) {
    auto* box = new QCheckBox(asTitle(word.toStdString()));
    box->setObjectName(word);
    layout->addWidget(box);
  }
  layout->addStretch();
  widget_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void WordTicks::addTo(QFormLayout& form, const QString& title) const {
  form.addRow(labelFor(widget_->findChild<QCheckBox*>(), title), widget_);
}

QStringList WordTicks::words() const {
  QStringList ticked;
  for (const QCheckBox* box : widget_->findChildren<QCheckBox*>()) {
    if (box->isChecked()) ticked.append(box->objectName());
  }
  return ticked;
}

void WordTicks::tickWords(const QStringList& words) const {
  for (QCheckBox* box : widget_->findChildren<QCheckBox*>())
    box->setChecked(words.contains(box->objectName()));
}

}  // namespace clferry
