#include <fmt/format.h>

#include "app/file_arguments.hpp"
#include "app/image_option.hpp"
#include "app/kernel_option.hpp"
#include "app/output.hpp"
#include "app/terminal_run.hpp"
#include "core/advice/advisor.hpp"
#include "core/advice/answer_text.hpp"
#include "core/advice/code/code.hpp"
#include "core/devices/device_scan.hpp"
#include "core/report/forms/terminal.hpp"

namespace clferry {
namespace {

struct AdviseCommand {
  std::string device;
  RequestOptions request;
  ImageOption image;
  std::string fps = "30";
  Word direction;
  Word access;
  std::string allocation = "own";
  Word timeLimit;
  bool json = false;
  Word code;
  Word kernel;
  user::KernelOptions kernelOptions;
};

advice::Question questionOf(const AdviseCommand& command) {
  // Not as one initialiser: g++ 12 destroys a nested aggregate twice if a later member throws.
  advice::Question question;
  question.framesPerSecond = advice::parseFrameRate(command.fps);
  question.direction = parseChoice<advice::Direction>(
      "--direction", command.direction.value_or(command.kernel ? "round-trip" : "up"));
  if (command.kernel && (question.direction != advice::Direction::roundTrip || command.access))
    throw InputError(
        "with --kernel, the job is a round trip and the kernel settles the access; leave out "
        "--direction and --access");
  question.access = parseChoice<advice::Access>("--access", command.access.value_or("linear"));
  question.allocation = parseChoice<advice::Allocation>("--allocation", command.allocation);
  if (command.timeLimit) question.timeLimit = advice::parseTimeLimit(*command.timeLimit);
  command.request.applyTo(question.request);
  return question;
}

report::Document adviceReport(const advice::Answer& answer, const AdviseCommand& command) {
  report::Document document = documentOf(answer);
  if (answer.routes.empty()) return document;
  std::vector next{fmt::format("That is {}. {}", answer.routes.front().spec.benchmark.key,
                               command.code
                                   ? "The code is in '" + *command.code + "'."
                                   : "--code FILE.hpp, FILE.cpp or FILE.py writes its code.")};
  if (!command.kernel) next.emplace_back("--kernel FILE.cl ranks the whole job, with your kernel.");
  if (!command.request.has(setting::object) && !command.kernel)
    next.emplace_back(
        "If you can keep the device's object between frames, add --object new,reused.");
  document.sayAll(std::move(next));
  return document;
}

void saveCode(const std::string& path, const advice::Answer& answer) {
  const advice::CodeForm form = advice::codeFormOf(QString::fromStdString(path));
  const advice::Ranked* route = bestIn(form, answer);
  if (const auto reason = whyNotIn(form, answer.routes.front())) {
    if (route == nullptr) throw InputError(*reason);
    printProblem(fmt::format("{}. '{}' has the next best, {}", *reason, path, route->label));
  }
  const QByteArray code = sealed(codeFor(*route, answer, form), QString::fromStdString(path));
  writeOutput({path, FileKind::code}, [&](QIODevice& out) { out.write(code); });
}

Exit execute(const AdviseCommand& command) {
  if (command.code == "-") throw InputError("--code cannot be '-'; name a file");
  if (command.code) advice::codeFormOf(QString::fromStdString(*command.code));
  advice::Question question = questionOf(command);
  std::optional<user::KernelFile> file;
  if (command.kernel) {
    command.kernelOptions.applyTo(
        file.emplace(user::openKernelFile(QString::fromStdString(*command.kernel))));
  }
  const std::vector<Output> outputs{{command.code, FileKind::code}};
  checkOutputs(outputs, command.image.files());
  const Frame image = command.image.applyTo(question.request, command.request);
  const ScanResult found = DeviceScan(installedWorker()).wait();
  const DeviceInfo& device = chooseDevice(found.inventory, command.device);
  std::optional<user::PreparedKernel> kernel;
  if (file) {
    const std::vector frames =
        frameChoices(command.request, question.request, image, command.image.privacy());
    if (frames.size() > 1)
      throw InputError("advice is for one frame; give one size and one pixel type");
    checkRanges(*file, frames.front());
    kernel = prepare(*file, buildKernel(*file, device, defaultTimeout), frames.front());
  }
  checkOutputs(outputs);
  Advisor advisor(question, found.catalog, device, kernel);
  const JobResult passes = runInTerminal(advisor.job(image));

  const advice::Answer answer = advisor.answer(passes.runs, passes.interrupted);
  for (const std::string& problem : advice::problemsOf(answer)) printProblem(problem);
  printResult(command.json ? advice::jsonOf(answer) + '\n'
                           : forTerminal(adviceReport(answer, command)));
  if (command.code && !answer.routes.empty()) saveCode(*command.code, answer);
  return passes.exit(answer.allGood());
}

}  // namespace

Command declareAdvise(CLI::App& app) {
  const auto command = std::make_shared<AdviseCommand>();
  app.description("Find the best route for your frame, and write its code");
  addDeviceOption(app, command->device);
  command->image.declare(app);
  command->request.declare(app, RequestOptions::Purpose::describeOne,
                           {FrameOption::size, FrameOption::pixel, setting::object,
                            setting::hostOffset, setting::pitch, setting::slab, setting::frames});
  app.get_option("--frames")
      ->description("One frame again and again, or frames that are in no cache; default different");
  app.get_option("--slab")->option_text("N,...")->description(
      "The slabs to try for a volume; default a slice, 4 MiB and 32 MiB");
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
  app.add_option("--code", command->code,
                 "Write the advised route as a header, a program or Python")
      ->type_name("FILE.hpp|FILE.cpp|FILE.py");
  CLI::Option* kernel = app.add_option("--kernel", command->kernel,
                                       "Tune your kernel, then rank up, kernel and down together")
                            ->type_name("FILE.cl|FILE.toml");
  for (CLI::Option* option : addKernelOptions(app, command->kernelOptions)) option->needs(kernel);
  app.footer(
      "Examples:\n"
      "  clferry advise --size 1920x1080 --pixel u16 --fps 60 --object new,reused\n"
      "  clferry advise --input scan.tif --direction round-trip --code route.cpp\n"
      "  clferry advise --kernel blur.cl --size 1920x1080 --fps 60 --code route.hpp\n"
      "  clferry advise --size 1920x1080 --pixel u8 --allocation given --pitch 2048");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
