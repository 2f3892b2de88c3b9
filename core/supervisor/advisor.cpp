#include "core/supervisor/advisor.hpp"

#include <fmt/format.h>

#include "core/system/host.hpp"

namespace clferry {

Advisor::Advisor(QString worker, advice::Question question, const Catalog& catalog,
                 const DeviceInfo& device, Frame image)
    : worker_(std::move(worker)),
      question_(std::move(question)),
      field_(advice::fieldFor(question_, catalog, device, thisMachine().memory)),
      image_(std::move(image)) {
  ticks_.setInterval(std::chrono::milliseconds(250));
  connect(&ticks_, &QTimer::timeout, this, [this] {
    if (heat_.value().outOfTime(*supervisor_->run(), elapsed())) supervisor_->stop();
    Q_EMIT progressed();
  });
}

Supervisor* Advisor::nextHeat() {
  supervisor_.reset();
  heat_ = advice::nextHeat(field_.plan, heats_, elapsed(), question_.timeAllowed());
  if (!heat_ || stopped_) return nullptr;
  supervisor_ =
      std::make_unique<Supervisor>(worker_, heat_->plan, image_, Supervisor::Pictures::previews);
  connect(supervisor_.get(), &Supervisor::finished, this, [this] {
    ticks_.stop();
    heats_.push_back(*supervisor_->run());
  });
  ticks_.start();
  return supervisor_.get();
}

void Advisor::stop() {
  stopped_ = true;
  if (supervisor_) supervisor_->stop();
}

double Advisor::fraction() const { return std::min(elapsed() / question_.timeAllowed(), 1.0); }

std::string Advisor::status() const {
  if (!heat_) return {};
  const std::size_t routes = heat_->plan.cases.size();
  return fmt::format("Heat {}: {} route{} · at most {} left", heats_.size() + 1, routes,
                     routes == 1 ? "" : "s",
                     formatWait(question_.timeAllowed() * (1 - fraction())));
}

advice::Answer Advisor::answer() const {
  return advice::answerFrom(question_, field_, heats_, stopped_);
}

}  // namespace clferry
