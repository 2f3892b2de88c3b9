#include <fmt/format.h>

#include "app/common_options.hpp"
#include "app/output.hpp"
#include "core/devices/doctor/doctor_json.hpp"
#include "core/devices/doctor/report.hpp"
#include "core/devices/driver_check.hpp"
#include "core/storage/printable.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

struct DoctorCommand {
  bool json = false;
  Word timeout;
};

/// Each command has a line to itself, so that it can be copied whole.
std::string problemText(const doctor::Problem& problem, std::size_t number) {
  std::string text =
      fmt::format("\n{}. {}\n", number, printable(asSentence(problem.cause).toStdString()));
  if (!problem.advice.empty()) text += fmt::format("   {}\n", printable(problem.advice));
  for (const auto& [who, step] : doctor::stepsOf(problem)) {
    text += fmt::format("   {}:\n     {}\n", who, printable(step));
  }
  return text;
}

std::string diagnosisText(const doctor::Diagnosis& diagnosis) {
  std::string text;
  for (const auto& [title, rows] : doctor::sectionsOf(diagnosis)) {
    text += title + '\n';
    for (const auto& [name, value] : rows) {
      text += value.empty() ? fmt::format("  {}\n", name)
                            : fmt::format("  {:<14}{}\n", name, printable(value));
    }
    text += '\n';
  }
  text += doctor::verdictOf(diagnosis) + '\n';
  std::size_t number = 0;
  for (const doctor::Problem& problem : diagnosis.problems) text += problemText(problem, ++number);
  const std::string footnote = doctor::footnoteOf(diagnosis);
  return footnote.empty() ? text : fmt::format("{}\n{}\n", text, footnote);
}

Exit execute(const DoctorCommand& command) {
  Request request;
  request.conditions.timeout = listingPatience;
  if (command.timeout) setOption(request, RunOption::timeout, *command.timeout);
  const auto diagnosis = DriverCheck(installedWorker(), request.conditions.timeout).wait();
  printResult(command.json ? doctor::encode(diagnosis) + '\n' : diagnosisText(diagnosis));
  return diagnosis.devices.empty() ? Exit::noDevice : Exit::ok;
}

}  // namespace

Command declareDoctor(CLI::App& app) {
  const auto command = std::make_shared<DoctorCommand>();
  app.description("Find out why a device is missing or fails, and how to mend it; changes nothing");
  app.add_flag("--json", command->json, "Print JSON");
  app.add_option("--timeout", command->timeout,
                 fmt::format("Longest wait for a driver; default {}", listingPatience.count()))
      ->type_name("SECONDS");
  app.footer("Examples:\n  clferry doctor\n  clferry doctor --json");
  return {[command] { return execute(*command); }};
}

}  // namespace clferry
