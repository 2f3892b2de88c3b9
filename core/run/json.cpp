#include "core/run/json.hpp"

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/json_line.hpp"
#include "core/base/limits.hpp"
#include "core/run/json_fields.hpp"
#include "core/run/old_files.hpp"

namespace clferry {
namespace {

using nlohmann::json;

/// In the order of Event's alternatives.
constexpr auto eventNames = names("run-started", "round-started", "cold-sample", "warm-samples",
                                  "round-finished", "case-finished", "picture", "notice",
                                  "heartbeat", "run-finished", "variant-tried", "more-rounds");
static_assert(eventNames.size() == std::variant_size_v<Event>);

/// The library would cast a number such as 1e99 to an integer member, which is undefined.
void checkWholeNumbers(const json& root) {
  constexpr auto fractional = names("cores", "error", "tolerance");
  std::vector<const json*> open{&root};
  while (!open.empty()) {
    const json& parent = *open.back();
    open.pop_back();
    const bool hasFractions = parent.contains("spent") || parent.contains("launches");
    for (auto child = parent.begin(); parent.is_structured() && child != parent.end(); ++child) {
      if (child->is_structured()) open.push_back(&*child);
      if (!child->is_number_float() ||
          (hasFractions && std::ranges::count(fractional, child.key()) > 0))
        continue;
      throw std::invalid_argument(child->dump() + " should be a whole number");
    }
  }
}

template <std::size_t index = 0>
Event eventFrom(const json& value, const std::string& kind) {
  if constexpr (index == eventNames.size()) {
    throw std::invalid_argument(fmt::format("'{}' is not a kind of event", kind));
  } else {
    if (kind == eventNames[index]) return value.get<std::variant_alternative_t<index, Event>>();
    return eventFrom<index + 1>(value, kind);
  }
}

void checkHeader(const json& header) {
  if (const int format = header.at("format").get<int>(); format > runFormat) {
    throw InputError(fmt::format(
        "a newer clferry saved it in format {}, and this one reads up to {}; update clferry",
        format, runFormat));
  }
  if (header.at("plan").at("cases").empty()) throw std::invalid_argument("it has no cases");
  if (header.at("plan").at("cases").size() > limits::cases) {
    throw std::invalid_argument(fmt::format("it has over {} cases", limits::cases));
  }
}

/// Adds the members that older files do not have.
void migrate(json& event, std::string_view kind) {
  static const json defaults = json::parse(R"({
    "round-finished": {"cores": null, "error": null, "control": null, "notCompared": 0,
                       "calls": []},
    "cold-sample": {"kernels": [], "parameters": {}, "bytes": null},
    "picture": {"turned": null}})");
  if (const auto own = defaults.find(kind); own != defaults.end()) {
    for (const auto& member : own->items()) event.emplace(member.key(), member.value());
  }
  if (kind == "case-finished")
    event.emplace("againstBaseline",
                  blamesBaselineInOldFile(event.at("reason").get<std::string>()));
  if (kind != "run-started") return;
  json& plan = event.at("plan");
  plan.emplace("kernel", nullptr);
  plan.emplace("picturedAxes", Axes::xy);
  plan.at("conditions").emplace("previews", true);
  for (json& each : plan.at("cases")) {
    each.emplace("configuration", nullptr);
    json& benchmark = each.at("benchmark");
    benchmark.emplace("volumes", Volumes::no);
    benchmark.emplace("classes", json::array());
    if (benchmark.contains("job")) continue;
    json whole = BenchmarkInfo();
    whole.update(benchmark);
    auto info = whole.get<BenchmarkInfo>();
    declareByKey(info);
    benchmark = info;
  }
}

}  // namespace

std::string encode(const Event& event) {
  json value = std::visit([](const auto& alternative) { return json(alternative); }, event);
  value["event"] = eventNames.at(event.index());
  if (std::holds_alternative<RunStarted>(event)) value["format"] = runFormat;
  if (!value.value("againstBaseline", true)) value.erase("againstBaseline");
  return jsonLine(value);
}

std::string encode(const Assignment& assignment) { return jsonLine(assignment); }
std::string encode(const Catalog& catalog) { return jsonLine(catalog); }
std::string encode(const Inventory& inventory) { return jsonLine(inventory); }
std::string encode(const user::BuildOrder& order) { return jsonLine(order); }
std::string encode(const user::BuildReport& report) { return jsonLine(report); }

Event decodeEvent(std::string_view line) {
  return decodeLine(line, [](json value) {
    const auto kind = value.at("event").get<std::string>();
    if (kind == eventNames.front()) checkHeader(value);
    checkWholeNumbers(value);
    migrate(value, kind);
    return eventFrom(value, kind);
  });
}

Assignment decodeAssignment(std::string_view line) {
  return decodeLine(line, [](const json& value) { return value.get<Assignment>(); });
}

Catalog decodeCatalog(std::string_view line) {
  return decodeLine(line, [](const json& value) { return value.get<Catalog>(); });
}

Inventory decodeInventory(std::string_view line) {
  return decodeLine(line, [](const json& value) { return value.get<Inventory>(); });
}

user::BuildOrder decodeBuildOrder(std::string_view line) {
  return decodeLine(line, [](const json& value) { return value.get<user::BuildOrder>(); });
}

user::BuildReport decodeBuildReport(std::string_view line) {
  return decodeLine(line, [](const json& value) { return value.get<user::BuildReport>(); });
}

}  // namespace clferry
