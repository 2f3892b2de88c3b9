#include "core/user_kernel/why/report/kernel_json.hpp"

#include "core/base/json_values.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "core/user_kernel/why/causes/evidence.hpp"
#include "core/user_kernel/why/what_ifs/taking.hpp"

namespace clferry::user {
namespace {

using Json = nlohmann::json;

void addTime(Json& to, const std::optional<Estimate>& time) {
  to["median_ms"] = time ? Json(time->median) : Json();
  const auto interval = time ? time->interval() : std::nullopt;
  to["ci_low_ms"] = interval ? Json(interval->low) : Json();
  to["ci_high_ms"] = interval ? Json(interval->high) : Json();
}

void addRatio(Json& to, const char* key, const std::optional<Comparison>& gain) {
  to[key] = gain ? Json(gain->ratio) : Json();
  to["ci_low"] = gain && gain->interval ? Json(gain->interval->low) : Json();
  to["ci_high"] = gain && gain->interval ? Json(gain->interval->high) : Json();
}

Json rowJson(const Tuning& tuning, std::size_t index) {
  const Result& result = tuning.at(index);
  const auto& configuration = result.spec.configuration;
  Json row{{"case_id", result.spec.id()},
           {"label", result.label},
           {"local", configuration ? Json(localOf(*configuration)) : Json()},
           {"defines", configuration ? Json(definesOf(*configuration)) : Json()},
           {"status", result.outcome},
           {"reason", result.reason}};
  addTime(row, result.wall ? std::optional(result.wall->timing.estimate) : std::nullopt);
  addRatio(row, "gain", tuning.gainOf(index));
  return row;
}

Json causesJson(std::span<const KernelCause> causes) {
  Json list = Json::array();
  for (const KernelCause& each : causes) {
    list.push_back({{"cause", each.kind},
                    {"file", each.at.file},
                    {"line", each.at.line},
                    {"text", each.text},
                    {"next", each.next},
                    {"sketch", each.sketch}});
  }
  return list;
}

void addAccess(Json& to, const AccessCounts& access, const LaunchCounts& launch, bool cpu) {
  Json entry{{"file", access.at.file},
             {"line", access.at.line},
             {"space", access.space},
             {"buffer", access.buffer},
             {"per_item", ratioOf(access.accesses, launch.sampledItems)}};
  if (access.kind == AccessKind::atomic) return to["atomics"].push_back(entry);
  entry["kind"] = access.kind;
  Json& onGpu = to["accesses"].emplace_back(entry);
  onGpu["cost"] = ratioOf(access.cost, access.requests);
  onGpu["ideal"] = ratioOf(access.ideal, access.requests);
  onGpu["requests"] = access.requests;
  if (!cpu || access.space != Space::global) return;
  Json& onCpu = to["cpu_accesses"].emplace_back(entry);
  onCpu["cache_lines"] = ratioOf(access.fetchedLines * model::cacheLineBytes, access.usedBytes);
  onCpu["stride_bytes"] = 2 * access.jumps > access.accesses ? access.step : 0;
}

void addCounts(Json& to, const Counted& counted) {
  to["not_counted"] = counted.whyNot.empty() ? Json() : Json(counted.whyNot);
  to["causes"] = causesJson(counted.onGpu);
  to["cpu_causes"] = causesJson(counted.onCpu.value_or(KernelCauses()));
  for (const LaunchCounts& launch : counted.launches) {
    to["simulated"].push_back({{"for", "a GPU with groups of 32"},
                               {"range", launch.range},
                               {"local", launch.local},
                               {"groups", launch.groups},
                               {"sampled_groups", launch.sampledGroups},
                               {"idle_inside", launch.idleInside}});
    for (const AccessCounts& each : launch.accesses)
      addAccess(to, each, launch, counted.onCpu.has_value());
    const std::uint64_t slots = Evidence{launch, KernelFacts()}.slots();
    for (const LineCounts& each : launch.lines) {
      to["lines"].push_back(
          {{"file", each.at.file},
           {"line", each.at.line},
           {"operations", ratioOf(each.operations, launch.sampledItems)},
           {"double_operations", ratioOf(each.doubleOperations, launch.sampledItems)},
           {"waiting", ratioOf(each.waits, model::neighbours * slots)}});
    }
  }
}

Json whatIfJson(const WhatIf& whatIf, const WhatIfBasis& basis) {
  const Configuration plain = withoutRewrite(whatIf.configuration);
  Json entry{{"name", nameOf(whatIf.rewrite())},
             {"status", whatIf.status},
             {"reason", whatIf.reason},
             {"local", localOf(plain)},
             {"defines", definesOf(plain)},
             {"identical", whatIf.gain ? Json(!whatIf.error) : Json()},
             {"source", whatIf.wins() ? Json(sourceOf(whatIf, basis)) : Json()},
             {"of_rival", nullptr}};
  addTime(entry, whatIf.time);
  addRatio(entry, "gain", whatIf.gain);
  if (whatIf.overRival) addRatio(entry["of_rival"], "speed", whatIf.overRival);
  return entry;
}

Json paceJson(const Pace& pace) {
  const auto interval = pace.interval();
  return {{"per_second", pace.perSecond()},
          {"ci_low", interval ? Json(interval->low) : Json()},
          {"ci_high", interval ? Json(interval->high) : Json()}};
}

void addWhy(Json& to, const Why& why) {
  to["explained"] = why.basis.given.spec.id();
  if (why.counted) addCounts(to, *why.counted);
  for (const WhatIf& each : why.whatIfs) to["rewrites"].push_back(whatIfJson(each, why.basis));
  if (const auto roofline = why.roofline()) {
    to["roofline"] = {{"bytes", paceJson(roofline->limits.bytes)},
                      {"operations", paceJson(roofline->limits.operations)},
                      {"operations_per_byte", roofline->operationsPerByte},
                      {"kernel", paceJson(roofline->points.front().operations)}};
  }
}

}  // namespace

std::string jsonOf(const Tuning& tuning, const Why* why) {
  const Plan& plan = tuning.run->plan();
  Json all{{"format", kernelJsonFormat},
           {"kernel", tuning.description().name},
           {"device", plan.device.name},
           {"frame", plan.pictured},
           {"verdict", verdictOf(tuning)},
           {"winner", tuning.winner ? Json(tuning.at(*tuning.winner).spec.id()) : Json()},
           {"explained", nullptr},
           {"not_counted", "Nothing is counted without --explain and a right configuration."},
           {"roofline", nullptr}};
  for (const char* list : {"configurations", "causes", "accesses", "cpu_causes", "cpu_accesses",
                           "atomics", "lines", "simulated", "rewrites"})
    all[list] = Json::array();
  for (const std::size_t row : tuning.rows) all["configurations"].push_back(rowJson(tuning, row));
  if (why != nullptr) addWhy(all, *why);
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace clferry::user
