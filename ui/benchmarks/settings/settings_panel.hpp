#pragma once

#include "ui/benchmarks/settings/advanced_fields.hpp"
#include "ui/benchmarks/settings/route_fields.hpp"
#include "ui/session/session.hpp"

namespace clferry {

/// The page's own fields. Its choices also take in the session's device and frame.
class SettingsPanel : public QWidget {
  Q_OBJECT

 public:
  explicit SettingsPanel(Session& session);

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

  DeviceFields* devices_;
  FrameFields* frame_;
  RouteFields routes_;
  QComboBox* iterations_ =
      typedOrPicked("iterations", {"auto", "10", "100", "1000", "10000"},
                    "Warm samples of each case. Auto stops once the median is steady.");
  AdvancedFields advanced_;
};

}  // namespace clferry
