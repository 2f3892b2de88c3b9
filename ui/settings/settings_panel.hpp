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
  [[nodiscard]] FrameFields& frame() { return frame_; }

  [[nodiscard]] Choices choices() const;
  void setChoices(const Choices& choices);

 Q_SIGNALS:
  void imageChosen(const clferry::Frame& image);
  /// The phantom is chosen, and would have this shape.
  void phantomChosen(clferry::Shape shape);

 private:
  void disableWhatIsLacking();
  void frameChanged();
  /// Nothing while the size is half typed. Run says what is wrong with it, if it stays so.
  [[nodiscard]] std::optional<clferry::Shape> frameShape() const;

  RouteFields routes_;
  DeviceFields device_;
  FrameFields frame_;
  QComboBox* iterations_ = typedOrPicked("iterations", {"auto", "10", "100", "1000", "10000"});
  AdvancedFields advanced_;
};

}  // namespace clferry
