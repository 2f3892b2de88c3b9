#pragma once

#include "core/run/supervisor/plan_runner.hpp"
#include "core/user_kernel/why/why.hpp"

namespace clferry::user {

/// Follows a kernel's tuning: counts in the simulator, measures the device's limits, and then tries
/// rewrites. What it has found stands at any moment.
class Explainer : public Measurement {
  Q_OBJECT

 public:
  enum class Depth : std::uint8_t { countsOnly, withWhatIfs };

  explicit Explainer(QString worker);

  /// Whether any configuration is known to be right.
  static bool canExplain(const Tuning& tuning) { return tuning.winner.has_value(); }

  /// Once only. The counts are taken even where no time is left.
  void start(const PreparedKernel& kernel, const Tuning& tuning, Depth depth,
             std::optional<Millis> timeLeft);
  void stop() override;
  [[nodiscard]] bool running() const override { return why_ && stage_ != Stage::done; }
  [[nodiscard]] JobProgress progress() const override;

  /// Once it has started.
  [[nodiscard]] const Why& why() const { return why_.value(); }

 Q_SIGNALS:
  /// Of `why`.
  void changed();

 private:
  enum class Stage : std::uint8_t { counting, limits, rewrites, launches, finals, done };
  using Clock = std::chrono::steady_clock;

  void startNextStage();
  [[nodiscard]] std::optional<Plan> planOfStage() const;
  [[nodiscard]] std::optional<Clock::time_point> endOfStage() const;
  void measure(Plan plan);
  void take(const Run& run);

  QString worker_;
  Depth depth_ = Depth::countsOnly;
  Frame image_;
  Data data_;
  std::optional<Clock::time_point> end_;
  Stage stage_ = Stage::counting;
  bool stopped_ = false;
  std::vector<Configuration> candidates_;
  std::optional<Why> why_;
  std::unique_ptr<Counting> counting_;
  std::unique_ptr<PlanRunner> runner_;
  QTimer ticks_;
};

}  // namespace clferry::user
