#include <nlohmann/json.hpp>

#include "core/advice/answer_text.hpp"

namespace clferry::advice {
namespace {

using Members = nlohmann::ordered_json;

Members membersOf(const Case& spec) {
  return {
      {"case_id", spec.id()},
      {"benchmark", spec.benchmark.key},
      {"object", name(spec.settings[setting::object].value())},
      {"frames", name(spec.settings[setting::frames])},
      {"slab", spec.settings[setting::slab] ? Members(*spec.settings[setting::slab]) : Members()}};
}

Members membersOf(const Ranked& route, Millis budget) {
  const Timing& timing = route.timing;
  const Interval<Millis> interval = timing.estimate.interval().value();
  Members members = membersOf(route.spec);
  members.update({{"label", route.label},
                  {"variant", route.variant},
                  {"rank", route.rank.place},
                  {"tied", route.rank.tied},
                  {"samples", timing.samples},
                  {"median_ms", timing.estimate.median.count()},
                  {"ci_low_ms", interval.low.count()},
                  {"ci_high_ms", interval.high.count()},
                  {"p99_ms", timing.p99.count()},
                  {"p99_has_enough_samples", route.p99Sound()},
                  {"budget_share", timing.estimate.median / budget},
                  {"budget_share_p99", timing.p99 / budget},
                  {"pace", name(paceOf(route, budget))},
                  {"plain", route.plain},
                  {"gain", nullptr},
                  {"frames_per_s", std::chrono::seconds(1) / timing.estimate.median}});
  if (route.job) {
    members.update({{"overlapped", route.spec.benchmark.path == Path::stream},
                    {"latency_ms", route.job->latency.count()},
                    {"limited_by", nullptr}});
    if (const auto limit = route.job->limit()) members["limited_by"] = name(*limit);
    for (const auto& [stage, time] : route.job->stages)
      members[std::string(name(stage)) + "_ms"] = time.count();
  }
  if (route.gain) {
    members["gain"] = {{"ratio", route.gain->ratio},
                       {"ci_low", route.gain->interval.value().low},
                       {"ci_high", route.gain->interval.value().high}};
  }
  return members;
}

Members membersOf(const LeftOut& route) {
  Members members = membersOf(route.spec);
  members["status"] = route.outcome ? name(*route.outcome) : "not-applicable";
  members["reason"] = route.reason;
  return members;
}

}  // namespace

std::string jsonOf(const Answer& answer) {
  const Question& question = answer.question;
  const Shape shape = question.shape();
  Members all{{"device", answer.device.name},
              {"width", shape.size.width},
              {"height", shape.size.height},
              {"pixel", name(shape.pixel)},
              {"direction", name(question.direction)},
              {"access", name(question.access)},
              {"allocation", name(question.allocation)},
              {"fps", question.framesPerSecond},
              {"budget_ms", question.budget().count()},
              {"stopped", answer.stopped},
              {"verdict", verdictOf(answer)},
              {"advised", nullptr},
              {"routes", Members::array()},
              {"left_out", Members::array()},
              {"kernel", nullptr},
              {"depth", shape.size.depth}};
  if (const auto& kernel = question.kernel) {
    all["kernel"] = {{"name", kernel->description.name},
                     {"local", localOf(kernel->configuration)},
                     {"defines", definesOf(kernel->configuration)},
                     {"median_ms", kernel->time.count()},
                     {"verdict", answer.kernelVerdict}};
  }
  if (!answer.routes.empty()) all["advised"] = answer.routes.front().spec.id();
  for (const Ranked& route : answer.routes) {
    all["routes"].push_back(membersOf(route, question.budget()));
  }
  for (const LeftOut& route : answer.leftOut) all["left_out"].push_back(membersOf(route));
  return all.dump(-1, ' ', false, Members::error_handler_t::replace);
}

}  // namespace clferry::advice
