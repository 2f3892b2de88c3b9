#include "core/lessons/lesson_toml.hpp"

#include <QDir>
#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/base/limits.hpp"
#include "core/storage/toml_table.hpp"

namespace clferry {
namespace {

std::string trimmed(const std::string& text) {
  return QString::fromStdString(text).trimmed().toStdString();
}

OptionValues optionsAt(const TomlTable& table, std::string_view key) {
  return table.find(key) == nullptr ? OptionValues() : parseText(table.at(key), parseOptions);
}

Diagram::Trip parseTrip(const std::string& text, const std::vector<std::string>& places) {
  const auto colon = text.rfind(':');
  if (colon == std::string::npos) {
    throw InputError("a route is a label and its places, such as \"Write: Array > Buffer\"");
  }
  Diagram::Trip trip{trimmed(text.substr(0, colon)), {}};
  for (const QString& stop : QString::fromStdString(text.substr(colon + 1)).split('>')) {
    auto found = std::ranges::find(places, stop.trimmed().toStdString());
    if (found == places.end() && stop.trimmed().startsWith("new ")) {
      found = std::ranges::find(places, stop.trimmed().mid(4).trimmed().toStdString());
      trip.allocates.insert(trip.stops.size());
    }
    if (found == places.end()) {
      throw InputError(
          fmt::format("'{}' is not a place; add it to host or device, or choose from {}",
                      stop.trimmed().toStdString(), fmt::join(places, ", ")));
    }
    trip.stops.push_back(static_cast<std::size_t>(found - places.begin()));
  }
  return trip;
}

Diagram diagramOf(const toml::node& node) {
  const TomlTable table(node, "[diagram]", {"host", "device", "routes"});
  std::set<std::string> taken;
  const auto place = [&](const std::string& text) {
    std::string label = trimmed(text);
    if (taken.insert(label).second) return label;
    throw InputError(fmt::format(
        "two places are called '{}'; rename one, so that a route can tell them apart", label));
  };
  Diagram diagram{table.each("host", place), 0, {}};
  diagram.hostPlaces = diagram.places.size();
  std::ranges::copy(table.each("device", place), std::back_inserter(diagram.places));
  diagram.trips = table.each(
      "routes", [&](const std::string& text) { return parseTrip(text, diagram.places); });
  return diagram;
}

std::vector<LessonCase> casesOf(const toml::node& node) {
  const toml::table* table = node.as_table();
  if (table == nullptr || table->empty() || table->size() > limits::lessonCases) {
    throw LineError(
        node.source(),
        fmt::format("[cases] needs 1 to {} lines such as: write = \"upload/buffer-write\"",
                    limits::lessonCases));
  }
  std::vector<LessonCase> cases;
  for (const auto& entry : *table) {
    cases.push_back(parseText(entry.second, [&](const std::string& typed) {
      const std::string text = trimmed(typed);
      const auto space = std::min(text.find_first_of(" \t"), text.size());
      const OptionValues options = parseOptions(text.substr(space));
      if (options.contains(RunOption::iterations) || options.contains(RunOption::timeout)) {
        throw InputError(
            "cases take turns, so they share --iterations and --timeout; put those in the lesson's "
            "options");
      }
      return LessonCase{std::string(entry.first.str()), text.substr(0, space), options,
                        entry.second.source().begin.line};
    }));
  }
  std::ranges::sort(cases, {}, &LessonCase::line);
  return cases;
}

void checkNamed(const std::string& caseName, std::span<const LessonCase> cases) {
  if (std::ranges::count(cases, caseName, &LessonCase::name) > 0) return;
  throw InputError(fmt::format("there is no case '{}'; name it under [cases]", caseName));
}

Claim claimOf(const toml::node& node, std::span<const LessonCase> cases) {
  const TomlTable table(node, "[[claim]]", {"says", "tests", "needs", "margin", "why"});
  Claim claim{table.text("says"), table.textOrEmpty("why")};
  claim.tests = table.each("tests", [&](const std::string& text) {
    const ClaimTest test = parseClaimTest(text);
    for (const std::string& caseName : caseNamesOf(test)) checkNamed(caseName, cases);
    return test;
  });
  if (const toml::node* tests = table.find("tests")) claim.testsLine = tests->source().begin.line;
  claim.needs = table.each(
      "needs", [](const std::string& word) { return parseChoice<Need>("needs", plainWord(word)); });
  if (claim.tests.empty() && std::ranges::count(claim.needs, Need::cuda) == 0) {
    throw LineError(node.source(), "this claim has no tests; add tests = [\"a < b\"]");
  }
  if (const toml::node* margin = table.find("margin")) {
    claim.margin = numberIn(*margin).value_or(0) / 100;
    if (std::isnan(claim.margin) || claim.margin < 0.01 || claim.margin > 1) {
      throw LineError(margin->source(), "a margin is a percentage from 1 to 100, such as 10");
    }
  }
  return claim;
}

LessonChart parseChart(const std::string& text, std::span<const LessonCase> cases) {
  const auto space = std::min(text.find(' '), text.size());
  const LessonChart chart{parseChoice<ChartKind>("a chart", plainWord(text.substr(0, space))),
                          trimmed(text.substr(space))};
  if (!chart.caseName.empty()) checkNamed(chart.caseName, cases);
  return chart;
}

/// A file beside the lesson, or else one of clferry's own of that kind.
QString pathOf(const std::string& word, const QDir& folder, const std::string& kind) {
  const QString file = QString::fromStdString(word);
  const QString own = QString::fromStdString(":/" + kind + "s/") + file;
  for (const QString& path : {folder.path().startsWith(':') ? own : folder.filePath(file), own}) {
    if (QFileInfo(path).isFile()) return path;
  }
  throw InputError(
      fmt::format("there is no {} '{}'; put it beside the lesson, or leave it out", kind, word));
}

/// A lesson is planned without a driver, so nothing may be left to the compiler or to other files.
user::KernelFile kernelOf(const QString& path) {
  user::KernelFile kernel = user::openKernelFile(path);
  user::Description& description = kernel.description;
  const bool whole =
      description.frameBuffer() != nullptr && !description.launches.empty() &&
      kernel.defines.empty() &&
      std::ranges::none_of(description.launches,
                           [](const user::Launch& each) { return each.range.empty(); }) &&
      std::ranges::all_of(description.buffers, [](const user::Buffer& each) {
        return each.type && each.start != user::Start::data && each.expect != user::Expect::data;
      });
  if (!whole) {
    throw InputError(
        "a lesson's kernel is a description with a frame, a type for each buffer, a range for each "
        "launch, and no defines or data; 'clferry kernel --draft' writes one");
  }
  description.name = description.launches.back().kernel;
  return kernel;
}

Lesson lessonOf(const toml::table& root, const QFileInfo& file) {
  checkFormat(root, 1);
  const TomlTable table(root, "a lesson",
                        {"title", "question", "introduction", "explanation", "options",
                         "options-on-gpu", "options-in-full", "charts", "recordings", "diagram",
                         "cases", "claim", "try", "kernel", "numbered", "format"});
  Lesson lesson;
  lesson.name = file.completeBaseName().toStdString();
  lesson.title = table.text("title");
  lesson.question = table.text("question");
  lesson.introduction = table.textOrEmpty("introduction");
  lesson.explanation = table.textOrEmpty("explanation");
  lesson.options = optionsAt(table, "options");
  lesson.optionsOnGpu = optionsAt(table, "options-on-gpu");
  lesson.optionsInFull = optionsAt(table, "options-in-full");
  if (const toml::node* diagram = table.find("diagram")) lesson.diagram = diagramOf(*diagram);
  if (const toml::node* kernel = table.find("kernel"))
    lesson.kernel = parseText(*kernel, [&](const std::string& word) {
      return kernelOf(pathOf(word, file.dir(), "starter"));
    });
  lesson.cases = casesOf(table.at("cases"));
  if (const toml::node* numbered = table.find("numbered")) lesson.numbered = truthIn(*numbered);
  for (const toml::node* claim : table.list("claim"))
    lesson.claims.push_back(claimOf(*claim, lesson.cases));
  if (lesson.claims.empty()) throw LineError(root.source(), "a lesson needs a [[claim]]; add one");
  lesson.charts =
      table.each("charts", [&](const std::string& text) { return parseChart(text, lesson.cases); });
  if (lesson.charts.empty()) lesson.charts.emplace_back();
  lesson.recordings = table.each("recordings", [&](const std::string& word) {
    return pathOf(word, file.dir(), "recording").toStdString();
  });
  if (const toml::node* node = table.find("try")) {
    const TomlTable variation(*node, "[try]", {"hint", "options"});
    lesson.variation = {variation.text("hint"), optionsAt(variation, "options")};
  }
  return lesson;
}

}  // namespace

Lesson parseLesson(std::string_view text, const QFileInfo& file) {
  return lessonOf(parseToml(text, "a lesson"), file);
}

}  // namespace clferry
