#include "ui/benchmarks/settings/saved_choices.hpp"

#include <QSettings>

#include "core/base/limits.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QVariant stored(const auto& value) { return value; }
QVariant stored(std::chrono::seconds value) { return qlonglong{value.count()}; }
QVariant stored(const NamedEnum auto& value) { return qtText(name(value)); }
template <NamedEnum E>
QVariant stored(const std::set<E>& values) {
  QStringList words;
  for (const E value : values) words.append(qtText(name(value)));
  return words;
}

void restore(QString& value, const QVariant& saved) { value = saved.toStringList().join(','); }
void restore(QStringList& value, const QVariant& saved) { value = saved.toStringList(); }
void restore(std::chrono::seconds& value, const QVariant& saved) {
  const std::chrono::seconds seconds(saved.toLongLong());
  if (seconds.count() > 0 && seconds <= limits::timeout) value = seconds;
}
template <NamedEnum E>
void restore(E& value, const QVariant& saved) {
  value = fromName<E>(saved.toString().toStdString()).value_or(value);
}
template <NamedEnum E>
void restore(std::set<E>& values, const QVariant& saved) {
  values.clear();
  for (const QString& word : saved.toStringList()) {
    if (const auto value = fromName<E>(word.toStdString())) values.insert(*value);
  }
}

void forEachField(auto& choices, auto visit) {
  visit("experiment", choices.experiment);
  visit("customKeys", choices.customKeys);
  visit("device", choices.device);
  visit("furtherDevices", choices.furtherDevices);
  visit("image", choices.image);
  visit("size", choices.size);
  visit("pixel", choices.pixel);
  visit("memories", choices.memories);
  visit("flags", choices.flags);
  visit("iterations", choices.iterations);
  // These were saved under other names than their own.
  static const std::map<AnySetting, QString> keys{{setting::object, "objects"},
                                                  {setting::context, "contexts"},
                                                  {setting::radius, "radii"},
                                                  {setting::hostOffset, "hostOffsets"},
                                                  {setting::workGroup, "workGroups"}};
  for (auto& [setting, text] : choices.settings) {
    visit(keys.contains(setting) ? keys.at(setting) : qtText(setting.camelName()), text);
  }
  visit("phantom", choices.phantom);
  visit("timeout", choices.timeout);
}

}  // namespace

Choices savedChoices() {
  QSettings settings;
  settings.beginGroup("choices");
  Choices choices;
  forEachField(choices, [&](const QString& key, auto& value) {
    if (settings.contains(key)) restore(value, settings.value(key));
  });
  return choices;
}

void saveChoices(const Choices& choices) {
  QSettings settings;
  settings.beginGroup("choices");
  forEachField(choices,
               [&](const QString& key, auto& value) { settings.setValue(key, stored(value)); });
}

}  // namespace clferry
