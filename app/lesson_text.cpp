#include "app/lesson_text.hpp"

#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/output.hpp"
#include "app/text_table.hpp"
#include "core/files/printable.hpp"

namespace clferry {
namespace {

/// Breaks each paragraph at about 80 columns.
std::string wrapped(const std::string& text, std::string_view indent = {}) {
  std::string result;
  std::istringstream paragraphs(text);
  for (std::string paragraph; std::getline(paragraphs, paragraph);) {
    std::istringstream words(printable(paragraph));
    std::string line;
    for (std::string word; words >> word;) {
      if (!line.empty() && indent.size() + line.size() + word.size() >= 80) {
        result += fmt::format("{}{}\n", indent, std::exchange(line, {}));
      }
      line += (line.empty() ? "" : " ") + word;
    }
    result += fmt::format("{}{}\n", indent, line);
  }
  return result;
}

nlohmann::json trialJson(const Trial& trial, const Lesson& lesson) {
  auto claims = nlohmann::json::array();
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    claims.push_back({{"claim", lesson.claims[i].says},
                      {"verdict", name(trial.judgements[i].ruling)},
                      {"borderline", trial.judgements[i].borderline},
                      {"evidence", trial.judgements[i].evidence}});
  }
  const DeviceInfo& device = trial.run->plan().device;
  return {{"origin", name(trial.origin)},
          {"device", device.name},
          {"driver", device.driverVersion},
          {"time", trial.run->start().time},
          {"options", describe(optionsFor(lesson, device, trial.changes))},
          {"claims", claims}};
}

}  // namespace

std::string lessonsText(std::span<const Lesson> lessons) {
  TextTable table({Align::left, Align::left});
  for (const Lesson& lesson : lessons) table.add({lesson.name, lesson.question});
  return table.text();
}

std::string lessonsJson(std::span<const Lesson> lessons) {
  auto list = nlohmann::json::array();
  for (const Lesson& lesson : lessons) {
    list.push_back({{"name", lesson.name}, {"title", lesson.title}, {"question", lesson.question}});
  }
  return list.dump() + '\n';
}

std::string questionText(const Lesson& lesson) {
  auto text = wrapped(lesson.title + "\n" + lesson.question + "\n\n" + lesson.introduction) + '\n';
  for (const Diagram::Trip& trip : lesson.diagram.trips)
    text += "  " + printable(describe(trip, lesson.diagram)) + '\n';
  return text + '\n';
}

std::string verdictsText(const Worksheet& sheet) {
  const Lesson& lesson = sheet.lesson;
  std::string text;
  for (const Trial& trial : sheet.trials)
    text += printable(trial.heading() + ": " + trial.provenance()) + '\n';
  for (std::size_t i = 0; i < lesson.claims.size(); ++i) {
    text += '\n' + wrapped(fmt::format("{}. {}", i + 1, lesson.claims[i].says));
    if (const auto predicted = sheet.prediction(i))
      text += fmt::format("   Your prediction: {}\n", name(*predicted));
    for (const Trial& trial : sheet.trials) {
      text += fmt::format("   {}: {}\n", printable(trial.heading()), trial.judgements[i].verdict());
      for (const std::string& line : trial.judgements[i].evidence) text += wrapped(line, "     ");
    }
    text += wrapped(lesson.claims[i].why, "   ");
  }
  if (const auto score = sheet.score(); !score.empty()) text += '\n' + score + '\n';
  text += '\n' + wrapped(lesson.explanation);
  const auto& [hint, options] = lesson.variation;
  if (hint.empty()) return text;
  return text + '\n' + wrapped(options.empty() ? hint : hint + " Add: " + describe(options));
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
  for (const Trial& trial : sheet.trials) value["runs"].push_back(trialJson(trial, sheet.lesson));
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

}  // namespace clferry
