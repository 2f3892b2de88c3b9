#include "ui/widgets/fields.hpp"

#include <QLineEdit>

#include "core/model/frames/shape.hpp"

namespace clferry {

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
                                  "8-bit colour", "float colour");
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

}  // namespace clferry
