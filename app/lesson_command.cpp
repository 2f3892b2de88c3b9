#include <QApplication>
#include <QDir>
#include <set>

#include "app/common_options.hpp"
#include "app/file_arguments.hpp"
#include "app/lesson_json.hpp"
#include "app/output.hpp"
#include "app/predictions.hpp"
#include "app/run_output.hpp"
#include "app/terminal_run.hpp"
#include "core/advice/question.hpp"
#include "core/analysis/run_report.hpp"
#include "core/base/system/host.hpp"
#include "core/devices/device_scan.hpp"
#include "core/lessons/class/class_report.hpp"
#include "core/lessons/lesson_file.hpp"
#include "core/lessons/lesson_job.hpp"
#include "core/lessons/lesson_report.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/run/empty_run.hpp"
#include "ui/lessons/lessons_page.hpp"
#include "ui/lessons/pages.hpp"
#include "ui/window/main_window.hpp"

namespace clferry {
namespace {

struct LessonCommand {
  Word lesson;
  std::string device;
  RequestOptions changes;
  Word prediction;
  Word kernel;
  bool full = false;
  bool recorded = false;
  bool source = false;
  bool json = false;
  bool window = false;
  std::string student;
  std::string answer;
  Word timeLimit;
  Word html;
  Word output;
  Word gather;
  Word csv;
  bool noNames = false;
};

constexpr std::size_t lessonLineWidth = 80;

Exit openLessonWindow(const LessonCommand& command) {
  MainWindow window(installedWorker());
  auto& page = window.turnTo<LessonsPage>();
  if (command.lesson) page.openFiles({findLesson(QString::fromStdString(*command.lesson))});
  if (command.gather) page.gatherClass(QString::fromStdString(*command.gather));
  window.show();
  return QApplication::exec() == 0 ? Exit::ok : Exit::failed;
}

Exit listLessons(const LessonCommand& command) {
  if (command.source || command.html || command.output) {
    throw InputError("name a lesson after 'clferry lesson', which alone lists them");
  }
  std::vector<Lesson> lessons;
  for (const QString& path : builtInLessons()) lessons.push_back(openLesson(path));
  report::Table table = report::twoColumns();
  for (const Lesson& lesson : lessons) table.addTexts({lesson.name, lesson.question});
  printResult(command.json ? lessonsJson(lessons) : report::forTerminal({{table}}));
  return Exit::ok;
}

OptionValues changesTo(const Lesson& lesson, const LessonCommand& command) {
  OptionValues changes = command.changes.values();
  if (command.full) changes.insert(lesson.optionsInFull.begin(), lesson.optionsInFull.end());
  if (!command.recorded) return changes;
  if (lesson.recordings.empty())
    throw InputError("this lesson has no recordings; leave out --recorded");
  if (!changes.empty() || command.output) {
    throw InputError("--recorded makes no run to change or to save; leave out one or the other");
  }
  return changes;
}

Plan planOnDevice(const Lesson& lesson, const OptionValues& changes, std::string_view device) {
  const ScanResult found = DeviceScan(installedWorker()).wait();
  if (found.inventory.devices.empty()) {
    throw NoDeviceError(noDeviceAdvice(found.inventory) +
                        "; or add --recorded, which needs no driver");
  }
  return planFor(lesson, changes, found.catalog, found.inventory,
                 chooseDevice(found.inventory, device), thisMachine().memory);
}

Exit takeLesson(const LessonCommand& command, const QString& path) {
  Worksheet sheet = openWorksheet(path);
  if (command.kernel) {
    if (!sheet.lesson.kernel)
      throw InputError("this lesson has no kernel to edit; leave out --kernel");
    sheet.lesson.kernel->description.source =
        user::sourceOf(QString::fromStdString(*command.kernel));
  }
  sheet.student = command.student;
  Output html{command.html, FileKind::html};
  if (const QDir folder(QString::fromStdString(html.path.value_or("")));
      !html.path.value_or("").empty() && folder.exists())
    html.path = folder.filePath(fileNameOf(sheet)).toStdString();
  checkOutputs({html, {command.json ? Word("-") : Word()}, {command.output, FileKind::run}});
  sheet.answer = command.answer;
  sheet.predictions = parsePredictions(command.prediction, sheet.lesson);
  const OptionValues changes = changesTo(sheet.lesson, command);
  const Millis allowed =
      command.timeLimit ? advice::parseTimeLimit(*command.timeLimit) : timeForLesson(changes);
  RunOutput output(command.output);
  std::optional<Plan> plan;
  if (!command.recorded) plan = planOnDevice(sheet.lesson, changes, command.device);

  const bool printing = !command.json && command.html != "-";
  if (printing) printResult(forTerminal(questionOf(sheet.lesson), lessonLineWidth) + '\n');
  if (printing && !command.prediction && canAskStudent())
    sheet.predictions = askForPredictions(sheet.lesson);
  const JobResult measured =
      plan ? runInTerminal(jobFor(sheet.lesson, changes, *plan, allowed), output.sink())
           : JobResult();
  for (const auto& run : measured.runs) {
    std::ranges::for_each(run->problems(), printProblem);
    sheet.add({sheet.lesson, Origin::live, run, changes});
  }

  const JudgedRun& first = sheet.runs.front();
  if (printing && plan) printResult(forTerminal(summaryOf(*first.run, first.results)) + '\n');
  if (printing) printResult(forTerminal(summaryOf(sheet), lessonLineWidth));
  if (command.json) printResult(worksheetJson(sheet));
  writeResult(html, hasNoSamples(*first.run),
              [&](auto& out) { out.write(QByteArray::fromStdString(worksheetPage(sheet))); });
  output.tellIfSpared();
  return measured.exit(!plan || first.results.allGood());
}

Exit gatherClass(const LessonCommand& command) {
  Gathering gathering = gather(QString::fromStdString(command.gather.value()));
  if (command.noNames) gathering = withoutNames(std::move(gathering));
  const Output csv{command.csv, FileKind::csv};
  const Output html{command.html, FileKind::html};
  checkOutputs({csv, html});
  if (csv.path != "-" && html.path != "-") {
    printResult(forTerminal(documentOf(gathering), lessonLineWidth));
  } else {
    for (const SkippedFile& each : gathering.skipped)
      printProblem("skipped '" + each.file + "': " + each.reason);
  }
  if (gathering.rooms.empty()) throw InputError(whyNoClass(*command.gather));
  writeOutput(csv, [&](QIODevice& out) { writeClassCsv(out, gathering); });
  writeOutput(html, [&](QIODevice& out) { out.write(classPage(gathering).c_str()); });
  return Exit::ok;
}

Exit execute(const LessonCommand& command) {
  if (command.window) return openLessonWindow(command);
  if (command.gather) return gatherClass(command);
  if (!command.lesson) return listLessons(command);
  const QString path = findLesson(QString::fromStdString(*command.lesson));
  if (!command.source) return takeLesson(command, path);
  printResult(lessonText(path).toStdString());
  return Exit::ok;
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
  app.add_option("--kernel", command->kernel, "Your copy of the lesson's kernel, if it has one")
      ->type_name("FILE.cl");
  app.add_flag("--full", command->full, "Use the original size and count, however long they take");
  app.add_flag("--recorded", command->recorded,
               "Show only the recorded runs, which need no driver");
  command->changes.declare(app, RequestOptions::Purpose::change,
                           {FrameOption::size, FrameOption::pixel, setting::object, setting::radius,
                            RunOption::iterations, RunOption::timeout});
  app.add_option(
         "--time-limit", command->timeLimit,
         "Undecided claims get more rounds until then; default 60, or none with --iterations")
      ->type_name("SECONDS");
  app.add_flag("--json", command->json, "Print the verdicts as JSON");
  app.add_option("--html", command->html,
                 "Write the page to hand in, or the class's; in a folder, it gets your name")
      ->type_name("FILE");
  app.add_option("--student", command->student, "The name on that page")->type_name("NAME");
  app.add_option("--answer", command->answer, "Your answer to the question, for that page")
      ->type_name("TEXT");
  app.add_option("-o,--output", command->output, "Save the run")->type_name("RUN.jsonl");
  app.add_flag("--source", command->source, "Print the lesson's file, to edit a copy")
      ->excludes("--html", "--output", "--json");
  app.add_flag("--window", command->window,
               "Open the window at its Lessons page, which asks for all of these");
  CLI::Option* gathering =
      app.add_option("--gather", command->gather, "Sum up a class from its hand-ins")
          ->type_name("FOLDER");
  app.add_option("--csv", command->csv, "Write a row for each student")
      ->type_name("FILE|-")
      ->needs(gathering)
      ->excludes("--window");
  app.add_flag("--no-names", command->noNames, "Number the students and files instead")
      ->needs(gathering)
      ->excludes("--window");
  app.callback([&app, gathering] {
    const std::set<std::string> fitting{"--gather", "--csv", "--html", "--no-names", "--window"};
    for (const CLI::Option* given : app.parse_order()) {
      if (!gathering->empty() && !fitting.contains(given->get_name()))
        throw CLI::ExcludesError("--gather", given->get_name());
    }
  });
  app.footer(
      "A lesson sets its own size and count; the options change them.\n\n"
      "Examples:\n"
      "  clferry lesson\n"
      "  clferry lesson sampling --predict yn --html sampling.html\n"
      "  clferry lesson transpose --radius 12\n"
      "  clferry lesson --gather hand-ins --csv marks.csv\n"
      "  clferry lesson six-ways --source > mine.toml");
  return {[command] { return execute(*command); },
          [command] {
            if (command->window) return Screen::display;
            return command->html ? Screen::offscreen : Screen::none;
          }};
}

}  // namespace clferry
