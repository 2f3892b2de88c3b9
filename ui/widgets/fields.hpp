#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>
#include <functional>
#include <set>

#include "core/base/names.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"

// What forms are made of.
namespace clferry {

/// The layout of a form in the window's column of settings.
QFormLayout* formOf(QWidget* parent);

/// A combo box that a long entry does not widen.
QComboBox* comboBox(const QString& objectName, const QStringList& entries = {},
                    const QString& tip = {});
/// The same, where the entries are only suggestions.
QComboBox* typedOrPicked(const QString& objectName, const QStringList& entries,
                         const QString& tip = {});
QComboBox* pixelBox();

/// Of a box whose entries are an enum's values, in order.
template <class E>
E pickedIn(const QComboBox* box) {
  return static_cast<E>(box->currentIndex());
}

QLineEdit* textField(const QString& objectName, const QString& whenEmpty, const QString& tip);

// A click calls `act`, if there is one.
QToolButton* toolButton(const QString& objectName, const QString& text, const QString& tip = {},
                        const std::function<void()>& act = {});
QPushButton* pushButton(const QString& objectName, const QString& text, const QString& tip = {},
                        const std::function<void()>& act = {});
QCheckBox* checkBox(const QString& objectName, const QString& text, const QString& tip = {});

/// It names the field to a screen reader, and its marked letter leads there.
QLabel* labelFor(QWidget* field, const QString& text);

/// Calls `act` after a change to any of the fields that are in it by now.
void whenEdited(QWidget& form, const std::function<void()>& act);

/// A check box for each of some words, by which it is also named.
class WordTicks {
 public:
  WordTicks(const QStringList& words, QBoxLayout::Direction direction);

  void addTo(QFormLayout& form, const QString& title) const;
  [[nodiscard]] QWidget* widget() const { return widget_; }
  /// Those that are ticked.
  [[nodiscard]] QStringList words() const;
  void tickWords(const QStringList& words) const;

 private:
  QWidget* widget_;
};

/// The same for some values of an enum.
template <NamedEnum E>
class Ticks : public WordTicks {
 public:
  Ticks(const std::vector<E>& values, QBoxLayout::Direction direction)
      : WordTicks(wordsOf(values), direction) {}

  [[nodiscard]] QCheckBox* box(E value) const {
    return widget()->template findChild<QCheckBox*>(qtText(name(value)));
  }

  [[nodiscard]] std::set<E> ticked() const {
    std::set<E> values;
    for (const QString& word : words()) values.insert(fromName<E>(word.toStdString()).value());
    return values;
  }

  void tick(const std::set<E>& values) const { tickWords(wordsOf(values)); }

 private:
  static QStringList wordsOf(const auto& values) {
    QStringList all;
    for (const E value : values) all.append(qtText(name(value)));
    return all;
  }
};

}  // namespace clferry
