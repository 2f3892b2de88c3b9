#pragma once

#include <QScrollArea>

#include "ui/settings/advanced_fields.hpp"
#include "ui/settings/device_fields.hpp"
#include "ui/settings/frame_fields.hpp"
#include "ui/settings/route_fields.hpp"

namespace clferry {

/// The form on the left of the window.
class SettingsPanel : public QScrollArea {
  Q_OBJECT

 public:
  SettingsPanel();

  void setSurvey(const Catalog& catalog, const Inventory& inventory);
  void useImage(const QString& path, clferry::Shape shape) { frame_.useImage(path, shape); }

  [[nodiscard]] Choices choices() const;
  void setChoices(const Choices& choices);

 Q_SIGNALS:
  void imageAsked();
  void imageChosen();
  /// The phantom is chosen, and would have this shape.
  void phantomChosen(clferry::Shape shape);

 private:
  void disableWhatIsLacking();
  void frameChanged();

  RouteFields routes_;
  DeviceFields device_;
  FrameFields frame_;
  QComboBox* iterations_ = comboBox("iterations", {"auto", "10", "100", "1000", "10000"});
  AdvancedFields advanced_;
};

}  // namespace clferry
