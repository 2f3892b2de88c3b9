#include "ui/widgets/fields.hpp"

#include <QTreeWidget>

#include "core/base/frames/shape.hpp"

namespace clferry {
namespace {

template <class Button>
Button* buttonOf(const QString& objectName, const QString& text, const QString& tip,
                 const std::function<void()>& act = {}) {
  auto* button = new Button;
  button->setObjectName(objectName);
  button->setText(text);
  button->setToolTip(tip);
  if (act) QObject::connect(button, &QAbstractButton::clicked, button, act);
  return button;
}

}  // namespace

QFormLayout* formOf(QWidget* parent) {
  auto* form = new QFormLayout(parent);
  form->setContentsMargins(0, 0, 0, 0);
  form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
  return form;
}

QComboBox* comboBox(const QString& objectName, const QStringList& entries, const QString& tip) {
  auto* box = new QComboBox;
  box->setObjectName(objectName);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  box->setMinimumContentsLength(8);
  box->addItems(entries);
  box->setToolTip(tip);
  return box;
}

QComboBox* typedOrPicked(const QString& objectName, const QStringList& entries,
                         const QString& tip) {
  QComboBox* box = comboBox(objectName, entries, tip);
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

QToolButton* toolButton(const QString& objectName, const QString& text, const QString& tip,
                        const std::function<void()>& act) {
  return buttonOf<QToolButton>(objectName, text, tip, act);
}

QPushButton* pushButton(const QString& objectName, const QString& text, const QString& tip,
                        const std::function<void()>& act) {
  auto* button = buttonOf<QPushButton>(objectName, text, tip, act);
  button->setAutoDefault(true);
  return button;
}

QCheckBox* checkBox(const QString& objectName, const QString& text, const QString& tip) {
  return buttonOf<QCheckBox>(objectName, text, tip);
}

QLabel* labelFor(QWidget* field, const QString& text) {
  auto* label = new QLabel(text);
  label->setBuddy(field);
  return label;
}

void whenEdited(QWidget& form, const std::function<void()>& act) {
  const auto watch = [&]<class Field, class Signal>(Signal Field::* signal) {
    for (const Field* field : form.findChildren<Field*>())
      QObject::connect(field, signal, &form, act);
  };
  watch(&QLineEdit::textChanged);
  watch(&QComboBox::currentIndexChanged);
  watch(&QAbstractButton::toggled);
  watch(&QTreeWidget::itemChanged);
}

WordTicks::WordTicks(const QStringList& words, QBoxLayout::Direction direction)
    : widget_(new QWidget) {
  auto* layout = new QBoxLayout(direction, widget_);
  layout->setContentsMargins(0, 2, 0, 0);
  layout->setSpacing(direction == QBoxLayout::TopToBottom ? 2 : 8);
  for (const QString& word : words) layout->addWidget(checkBox(word, asTitle(word.toStdString())));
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
