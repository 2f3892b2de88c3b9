#pragma once

#include <QTimer>

#include "core/model/advice/advice.hpp"
#include "core/supervisor/supervisor.hpp"
#include "core/system/pauses.hpp"

namespace clferry {

/// Sees a question through its heats, within the time that it allows.
class Advisor : public QObject {
  Q_OBJECT

 public:
  /// `image` is the user's frame, or empty for the phantom. Throws InputError.
  Advisor(QString worker, advice::Question question, const Catalog& catalog,
          const DeviceInfo& device, Frame image);

  /// The next heat, for the caller to start and to see finish before it asks again. Null after the
  /// last, and once stopped. Throws InputError.
  Supervisor* nextHeat();
  /// Ends the heat within a second, and keeps what was measured.
  void stop();

  /// The share of the allowed time that has passed. The answer may come sooner.
  [[nodiscard]] double fraction() const;
  /// "Heat 2: 4 routes · at most 12 s left"
  [[nodiscard]] std::string status() const;
  /// From the heats that have finished.
  [[nodiscard]] advice::Answer answer() const;

 Q_SIGNALS:
  /// Four times a second during a heat.
  void progressed();

 private:
  [[nodiscard]] Millis elapsed() const { return AwakeClock::now() - began_; }

  QString worker_;
  advice::Question question_;
  advice::Field field_;
  Frame image_;
  std::vector<Run> heats_;
  std::optional<advice::Heat> heat_;
  std::unique_ptr<Supervisor> supervisor_;
  AwakeClock::time_point began_ = AwakeClock::now();
  QTimer ticks_;
  bool stopped_ = false;
};

}  // namespace clferry
