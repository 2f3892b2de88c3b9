#include <fmt/format.h>

#include "app/file_arguments.hpp"
#include "app/image_option.hpp"
#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "app/text_table.hpp"
#include "core/advice/advisor.hpp"
#include "core/advice/answer_text.hpp"
#include "core/advice/program.hpp"
#include "core/advice/program_file.hpp"
#include "core/devices/device_scan.hpp"
#include "core/files/printable.hpp"

namespace clferry {
namespace {

struct AdviseCommand {
  std::string device;
  RequestOptions request;
  ImageOption image;
  std::string fps = "30";
  std::string direction = "up";
  std::string access = "linear";
  std::string allocation = "own";
  Word timeLimit;
  bool json = false;
  Word code;
};

advice::Question questionOf(const AdviseCommand& command) {
  // Not as one initialiser: g++ 12 destroys a nested aggregate twice if a later member throws.
  advice::Question question;
  question.framesPerSecond = advice::parseFrameRate(command.fps);
  question.direction = parseChoice<advice::Direction>("--direction", command.direction);
  question.access = parseChoice<advice::Access>("--access", command.access);
  question.allocation = parseChoice<advice::Allocation>("--allocation", command.allocation);
  if (command.timeLimit) question.timeLimit = advice::parseTimeLimit(*command.timeLimit);
  command.request.applyTo(question.request);
  return question;
}

std::string adviceTable(const advice::Answer& answer) {
  using advice::Heading;
  TextTable table = tableWith({Heading::route});
  for (const advice::Ranked& route : answer.routes) {
    std::vector<std::string> row;
    for (const Heading heading : allOf<Heading>()) {
      row.push_back(advice::cellOf(route, heading, answer.question.budget()));
    }
    table.add(std::move(row));
  }
  return table.text();
}

std::string adviceReport(const advice::Answer& answer, const AdviseCommand& command) {
  std::string text =
      fmt::format("{}\n{}\n\n", printable(answer.device.name), advice::titleOf(answer.question));
  if (!answer.routes.empty()) text += adviceTable(answer);
  for (const auto& note : advice::notesOf(answer)) text += printable(note) + '\n';
  text += '\n' + advice::verdictOf(answer) + '\n';
  if (answer.routes.empty()) return text;
  text += fmt::format("That is {}. {}\n", answer.routes.front().spec.benchmark.key,
                      command.code ? "Its program is in '" + printable(*command.code) + "'."
                                   : "--code FILE.cpp writes its program.");
  if (!command.request.has(setting::object)) {
    text += "If you can keep the device's object between frames, add --object new,reused.\n";
  }
  return text;
}

Exit execute(const AdviseCommand& command) {
  if (command.code == "-") throw InputError("--code cannot be '-'; name a file");
  if (command.code) checkProgramName(QString::fromStdString(*command.code));
  advice::Question question = questionOf(command);
  checkOutputs({command.code}, command.image.files());
  const Frame image = command.image.applyTo(question.request, command.request);
  const ScanResult found = DeviceScan(installedWorker()).wait();
  Advisor advisor(question, found.catalog, chooseDevice(found.inventory, command.device));
  const JobResult heats = runInTerminal(advisor.job(image));

  const advice::Answer answer = advisor.answer(heats.runs, heats.interrupted);
  for (const std::string& problem : advice::problemsOf(answer)) printProblem(problem);
  printResult(command.json ? advice::jsonOf(answer) + '\n' : adviceReport(answer, command));
  if (command.code && !answer.routes.empty()) {
    const std::string program = advice::programFor(answer.routes.front(), answer);
    writeOutput(*command.code, [&](QIODevice& out) { out.write(program.c_str()); });
  }
  return heats.exit(answer.allGood());
}

}  // namespace

Command declareAdvise(CLI::App& app) {
  const auto command = std::make_shared<AdviseCommand>();
  app.description("Find the best route for your frame, and write its program");
  addDeviceOption(app, command->device);
  command->image.declare(app);
  command->request.declare(app, RequestOptions::Purpose::describeOne,
                           {FrameOption::size, FrameOption::pixel, setting::object,
                            setting::hostOffset, setting::pitch});
  app.get_option("--object")
      ->option_text("new|reused,...")
      ->description("The device's object; name both to try both; default new");
  app.add_option("--fps", command->fps, "Frames a second; default 30")->type_name("N");
  app.add_option("--direction", command->direction, "To the device, from it, or both; default up")
      ->type_name(nameList<advice::Direction>("|"));
  app.add_option("--access", command->access, "By a pointer, or as an image; default linear")
      ->type_name(nameList<advice::Access>("|"));
  app.add_option("--allocation", command->allocation,
                 "You choose the host memory, or a library hands it over; default own")
      ->type_name(nameList<advice::Allocation>("|"));
  app.add_option("--time-limit", command->timeLimit, "Default 20; more for a frame over 32 MiB")
      ->type_name("SECONDS");
  app.add_flag("--json", command->json, "Print the answer as JSON");
  app.add_option("--code", command->code, "Write the advised route's program")
      ->type_name("FILE.cpp");
  app.footer(
      "Examples:\n"
      "  clferry advise --size 1920x1080 --pixel u16 --fps 60 --object new,reused\n"
      "  clferry advise --input scan.tif --direction round-trip --code route.cpp\n"
      "  clferry advise --size 1920x1080 --pixel u8 --allocation given --pitch 2048");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
