#include <QApplication>
#include <QFileDevice>
#include <iostream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "app/common_options.hpp"
#include "app/lesson_text.hpp"
#include "app/output.hpp"
#include "app/results_table.hpp"
#include "app/terminal_run.hpp"
#include "core/files/lessons/lesson_file.hpp"
#include "core/files/run_file.hpp"
#include "core/supervisor/surveyor.hpp"
#include "core/system/host.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/lessons/lesson_window.hpp"

namespace clferry {
namespace {

struct LessonCommand {
  Word lesson;
  std::string device;
  RequestOptions changes;
  Word prediction;
  bool full = false;
  bool recorded = false;
  bool source = false;
  bool json = false;
  bool window = false;
  std::string student;
  Word html;
  Word output;
};

void listLessons(bool json) {
  auto list = nlohmann::json::array();
  std::string text;
  for (const QString& path : builtInLessons()) {
    const Lesson lesson = openLesson(path);
    list.push_back({{"name", lesson.name}, {"title", lesson.title}, {"question", lesson.question}});
    text += fmt::format("{:<20}{}\n", lesson.name, lesson.question);
  }
  printResult(json ? list.dump() + '\n' : text);
}

std::optional<Ruling> predictionOf(char letter) {
  if (letter == 'y' || letter == 'Y') return Ruling::holds;
  return letter == 'n' || letter == 'N' ? std::optional(Ruling::doesNotHold) : std::nullopt;
}

/// From --predict, or else from a student at the terminal.
std::vector<std::optional<Ruling>> predictionsFor(const LessonCommand& command,
                                                  const Lesson& lesson) {
  std::string letters = command.prediction.value_or(std::string(lesson.claims.size(), '-'));
  if (letters.size() != lesson.claims.size() ||
      letters.find_first_not_of("ynYN-") != std::string::npos) {
    throw InputError(
        fmt::format("--predict cannot be '{}'; give y, n or - for each of the {} claims", letters,
                    lesson.claims.size()));
  }
  const bool asked = !command.prediction && !command.json && isatty(STDIN_FILENO) != 0 &&
                     isatty(STDOUT_FILENO) != 0;
  std::vector<std::optional<Ruling>> predictions;
  for (const Claim& claim : lesson.claims) {
    std::string answer(1, letters[predictions.size()]);
    if (asked) {
      std::cerr << fmt::format("{}. {}\n   Will it hold here? [y/n, or Enter to pass] ",
                               predictions.size() + 1, printable(claim.says));
      std::getline(std::cin, answer);
    }
    predictions.push_back(predictionOf(answer[0]));
  }
  return predictions;
}

Exit openLessonWindow(const Word& lesson) {
  LessonWindow window(installedWorker());
  if (lesson) window.openLesson(findLesson(QString::fromStdString(*lesson)));
  window.show();
  return QApplication::exec() == 0 ? Exit::ok : Exit::failed;
}

Exit execute(const LessonCommand& command) {
  if (command.window) return openLessonWindow(command.lesson);
  if (!command.lesson) {
    listLessons(command.json);
    return Exit::ok;
  }
  const QString path = findLesson(QString::fromStdString(*command.lesson));
  if (command.source) {
    printResult(lessonText(path).toStdString());
    return Exit::ok;
  }
  checkOutputs({command.html, command.output}, {*command.lesson});
  Worksheet sheet = openWorksheet(path);
  sheet.student = command.student;
  OptionValues changes = command.changes.values();
  if (command.full)
    changes.insert(sheet.lesson.optionsInFull.begin(), sheet.lesson.optionsInFull.end());

  std::optional<Supervisor> supervisor;
  if (!command.recorded) {
    const Survey survey = Surveyor(installedWorker()).wait();
    if (survey.inventory.devices.empty()) {
      throw NoDeviceError(noDeviceAdvice(survey.inventory) +
                          "; or add --recorded, which needs no driver");
    }
    supervisor.emplace(
        installedWorker(),
        planFor(sheet.lesson, changes, survey.catalog, survey.inventory,
                chooseDevice(survey.inventory, command.device), thisMachine().memory),
        Frame(), Supervisor::Pictures::previews);
  } else if (sheet.trials.empty() || !changes.empty() || command.output) {
    throw InputError(
        sheet.trials.empty()
            ? "this lesson has no recordings; leave out --recorded"
            : "--recorded makes no run to change or to save; leave out one or the other");
  }
  const bool printing = !command.json && command.html != "-";
  if (printing) printResult(questionText(sheet.lesson));
  sheet.predictions = predictionsFor(command, sheet.lesson);

  Exit status = Exit::ok;
  if (supervisor) {
    const bool interrupted = runInTerminal(*supervisor);
    sheet.add({sheet.lesson, Origin::live, supervisor->run(), changes});
    if (!sheet.trials.front().results.allGood())
      status = interrupted ? Exit::interrupted : Exit::failed;
    if (printing) printResult(resultsTable(*supervisor->run()) + '\n');
  }
  if (printing) printResult(verdictsText(sheet));
  if (command.json) printResult(worksheetJson(sheet));
  if (command.output)
    writeOutput(*command.output, [&](auto& out) { writeRun(out, *supervisor.value().run()); });
  if (command.html)
    writeOutput(*command.html,
                [&](auto& out) { out.write(QByteArray::fromStdString(worksheetPage(sheet))); });
  return status;
}

}  // namespace

Command declareLesson(CLI::App& app) {
  const auto command = std::make_shared<LessonCommand>();
  app.description("Put a lesson's claims to the test; with no name, list the lessons");
  app.add_option("lesson", command->lesson, "One of clferry's, or a file of your own")
      ->type_name("NAME|FILE.toml");
  addDeviceOption(app, command->device);
  app.add_option("--predict", command->prediction, "For each claim: y, n, or - to pass")
      ->type_name("LETTERS");
  app.add_flag("--full", command->full, "Use the original size and count, however long they take");
  app.add_flag("--recorded", command->recorded,
               "Show only the recorded runs, which need no driver");
  command->changes.declare(app, {Option::size, Option::pixel, Option::object, Option::radius,
                                 Option::iterations, Option::timeout});
  app.add_flag("--json", command->json, "Print the verdicts as JSON");
  app.add_option("--html", command->html, "Write the page to hand in")->type_name("FILE");
  app.add_option("--student", command->student, "The name on that page")->type_name("NAME");
  app.add_option("-o,--output", command->output, "Save the run")->type_name("RUN.jsonl");
  app.add_flag("--source", command->source, "Print the lesson's file, to edit a copy");
  app.add_flag("--window", command->window, "Open the lesson window, which asks for all of these");
  app.footer(
      "A lesson sets its own size and count; the options change them.\n\n"
      "Examples:\n"
      "  clferry lesson\n"
      "  clferry lesson sampling --predict yn --html sampling.html\n"
      "  clferry lesson transpose --radius 12\n"
      "  clferry lesson six-ways --source > mine.toml");
  return {[command] { return execute(*command); },
          [command] {
            if (command->window) return Screen::display;
            return command->html ? Screen::offscreen : Screen::none;
          }};
}

}  // namespace clferry
