#include "core/run/run.hpp"

#include <stdexcept>

#include "core/base/limits.hpp"
#include "core/base/overloaded.hpp"
#include "core/base/statistics.hpp"
#include "core/run/old_files.hpp"

namespace clferry {
namespace {

void require(bool condition, const char* otherwise) {
  if (!condition) throw std::invalid_argument(otherwise);
}

}  // namespace

Run::Run(RunStarted start) : start_(std::move(start)), records_(start_.plan.cases.size()) {}

Record& Run::unfinished(std::size_t caseIndex) {
  require(caseIndex < records_.size(), "it names a case that the plan does not have");
  require(!records_[caseIndex].end, "it names a case that has finished");
  return records_[caseIndex];
}

Record& Run::inRound(std::size_t caseIndex) {
  require(inRound_ == caseIndex, "it belongs to a round that has not started");
  return unfinished(caseIndex);
}

void Run::addSamples(const WarmSamples& warm) {
  require(warm.samples.wellFormed(), "its sample times do not fit together");
  require(std::ranges::all_of(warm.latencies, [](Nanos time) { return time >= Nanos{}; }),
          "a latency is negative");
  Record& record = inRound(warm.caseIndex);
  const auto phases = phasesAround(plan().cases[warm.caseIndex].benchmark.phases);
  for (const auto& [phase, column] : warm.samples.phases) {
    require(std::ranges::count(phases, phase) > 0, "it has a phase that its workload lacks");
  }
  log_.emplace_back(Batch{warm.caseIndex, record.samples.size(), warm.samples.size(),
                          record.latencies.size(), warm.latencies.size()});
  record.samples.append(warm.samples);
  record.latencies.insert(record.latencies.end(), warm.latencies.begin(), warm.latencies.end());
  record.roundSizes.back() += warm.samples.size();
}

void Run::finishRound(const RoundFinished& round) {
  Record& record = inRound(round.caseIndex);
  const auto times = std::span(record.samples.wall).last(record.roundSizes.back());
  require(!times.empty(), "it ends a round that has no samples");
  require(!round.control || std::min(round.control->oneCore, round.control->allCores) > Nanos{},
          "its control took no time");
  require(std::ranges::all_of(
              round.timeline,
              [](auto& each) { return Nanos{} <= each.start && each.start <= each.end; }),
          "a command ends before it starts");
  require(round.cores.value_or(0) >= 0, "it used fewer than no cores");
  if (round.control) record.controls.push_back(*round.control);
  if (record.untilRound > record.rounds.size())
    record.roundOfTurn[turns_.high - (record.untilRound - record.rounds.size())] =
        record.rounds.size();
  record.rounds.push_back({times.size(), median(times), round.spent});
  if (round.handover > Nanos{}) record.handovers.push_back(round.handover);
  if (round.residentUse > Nanos{}) record.residentUses.push_back(round.residentUse);
  if (round.cores) {
    record.cores.push_back(*round.cores);
    record.cpuTimes.push_back(record.rounds.back().median * *round.cores);
  }
  record.error = std::max(record.error, round.error);
  record.notCompared = std::max(record.notCompared, round.notCompared);
  if (!round.clockProblem.empty()) record.clockProblem = round.clockProblem;
  if (!round.calls.empty()) record.calls = round.calls;
  if (!round.timeline.empty()) record.timeline = round.timeline;
  inRound_.reset();
}

void Run::reopen(const MoreRounds& more) {
  require(more.caseIndex < records_.size(), "it names a case that the plan does not have");
  Record& record = records_[more.caseIndex];
  require(record.end && record.end->outcome == Outcome::ok && !record.rounds.empty(),
          "it goes on with a case that did not end well");
  require(more.rounds <= limits::iterations, "it asks for too many rounds");
  if (std::ranges::all_of(records_, [](const Record& each) { return each.end.has_value(); }))
    turns_.low = turns_.high;
  turns_.high = turns_.low + more.rounds;
  record.end.reset();
  record.untilRound = record.rounds.size() + more.rounds;
}

void Run::apply(const Event& event) {
  require(!finished(), "it comes after the end of the run");
  if (std::holds_alternative<Heartbeat>(event)) return;
  tuning_.reset();
  std::visit(Overloaded{
                 [](const RunStarted&) { require(false, "it starts a second run"); },
                 [&](const RoundStarted& round) {
                   unfinished(round.caseIndex).roundSizes.push_back(0);
                   inRound_ = latestCase_ = round.caseIndex;
                 },
                 [&](const VariantTried& tried) {
                   inRound(tried.caseIndex);
                   tuning_ = tried;
                 },
                 [&](const ColdSample& cold) { inRound(cold.caseIndex).cold = cold; },
                 [&](const WarmSamples& warm) { addSamples(warm); },
                 [&](const RoundFinished& round) { finishRound(round); },
                 [&](const CaseFinished& end) {
                   unfinished(end.caseIndex).end = end;
                   inRound_.reset();
                 },
                 [&](const Picture& picture) {
                   require(!picture.caseIndex || *picture.caseIndex < records_.size(),
                           "it names a case that the plan does not have");
                   pictures_.push_back(picture);
                   if (picture.caseIndex && !picture.turned) {
                     pictures_.back().turned = turnedInOldFile(plan().cases[*picture.caseIndex]);
                   }
                   if (picture.fault.empty()) return;
                   problems_.push_back("the device's transpose is wrong: " + picture.fault);
                 },
                 [&](const Notice& notice) { problems_.push_back(notice.text); },
                 [&](const MoreRounds& more) { reopen(more); },
                 [](const Heartbeat&) {},
                 [&](const RunFinished& end) {
                   require(std::ranges::all_of(records_, [](auto& r) { return r.end.has_value(); }),
                           "it ends the run before every case has an outcome");
                   end_ = end;
                 },
             },
             event);
  if (!std::holds_alternative<WarmSamples>(event)) log_.emplace_back(event);
}

void Run::replay(const EventSink& sink) const {
  const auto rebuild = [&](const Batch& batch) {
    const Record& record = records_[batch.caseIndex];
    const auto latencies = std::span(record.latencies).subspan(batch.firstLatency, batch.latencies);
    sink(WarmSamples{batch.caseIndex,
                     record.samples.slice(batch.firstSample, batch.samples),
                     {latencies.begin(), latencies.end()}});
  };
  sink(start_);
  for (const auto& entry : log_) {
    std::visit(Overloaded{[&](const Event& event) { sink(event); }, rebuild}, entry);
  }
}

std::vector<Event> Run::events() const {
  std::vector<Event> all;
  replay([&](Event event) { all.push_back(std::move(event)); });
  return all;
}

std::vector<Event> Run::cancellation(const std::string& reason) const {
  std::vector<Event> events;
  bool stopped = std::ranges::none_of(records_, &Record::untilRound);
  for (std::size_t i = 0; i < records_.size(); ++i) {
    if (records_[i].end) continue;
    const CaseFinished end = endByStop(i, records_[i].untilRound, reason);
    stopped = stopped || end.outcome == Outcome::cancelled;
    events.emplace_back(end);
  }
  events.emplace_back(RunFinished{stopped});
  return events;
}

const Picture* Run::picture(PictureKind kind, std::optional<std::size_t> caseIndex) const {
  const auto found = std::ranges::find_if(pictures_, [&](const Picture& picture) {
    return picture.kind == kind && picture.caseIndex == caseIndex;
  });
  return found == pictures_.end() ? nullptr : &*found;
}

std::vector<History> Run::histories() const {
  std::vector<History> histories;
  histories.reserve(records_.size());
  for (const Record& record : records_) {
    const std::size_t index = histories.size();
    const bool failed = record.end && record.end->outcome != Outcome::ok;
    histories.push_back(
        {record.rounds, record.end.has_value(), failed, plan().races(index), record.untilRound});
  }
  return histories;
}

Progress Run::progress() const {
  Millis spent{};
  Millis left{};
  std::size_t waiting = 0;
  for (const Record& record : records_) {
    for (const RoundSummary& round : record.rounds) spent += round.spent;
    if (record.end) continue;
    if (record.rounds.empty()) {
      ++waiting;
    } else if (record.untilRound > record.rounds.size()) {
      left += record.rounds.back().spent * (record.untilRound - record.rounds.size());
    } else {
      left += timeLeft(plan().conditions.iterations, record.rounds);
    }
  }
  if (spent == Millis{}) return {latestCase_, 0, std::nullopt, tuning_};
  // Cases that have had no round yet are taken to be like the others.
  const double known = 1 - static_cast<double>(waiting) / static_cast<double>(records_.size());
  return {latestCase_, known * (spent / (spent + left)),
          waiting == 0 ? std::optional(left) : std::nullopt, tuning_};
}

}  // namespace clferry
