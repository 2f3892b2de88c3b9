#include "app/lesson_json.hpp"

#include <nlohmann/json.hpp>

namespace clferry {
namespace {

nlohmann::json runJson(const JudgedRun& judged, const Lesson& lesson) {
  auto claims = nlohmann::json::array();
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    claims.push_back({{"claim", lesson.claims[i].says},
                      {"verdict", name(judged.judgements[i].ruling)},
                      {"borderline", judged.judgements[i].borderline},
                      {"evidence", judged.judgements[i].evidence}});
  }
  const DeviceInfo& device = judged.run->plan().device;
  return {{"origin", name(judged.origin)},
          {"device", device.name},
          {"driver", device.driverVersion},
          {"time", judged.run->start().time},
          {"options", describe(optionsFor(lesson, device, judged.changes))},
          {"claims", claims}};
}

}  // namespace

std::string lessonsJson(std::span<const Lesson> lessons) {
  auto list = nlohmann::json::array();
  for (const Lesson& lesson : lessons) {
    list.push_back({{"name", lesson.name}, {"title", lesson.title}, {"question", lesson.question}});
  }
  return list.dump() + '\n';
}

std::string worksheetJson(const Worksheet& sheet) {
  nlohmann::json value{{"lesson", sheet.lesson.name},
                       {"title", sheet.lesson.title},
                       {"question", sheet.lesson.question},
                       {"predictions", nlohmann::json::array()},
                       {"runs", nlohmann::json::array()}};
  for (const auto& predicted : sheet.predictions) {
    value["predictions"].push_back(predicted ? nlohmann::json(name(*predicted)) : nlohmann::json());
  }
  for (const JudgedRun& judged : sheet.runs) value["runs"].push_back(runJson(judged, sheet.lesson));
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace clferry
