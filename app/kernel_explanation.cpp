#include "app/kernel_explanation.hpp"

#include <QIODevice>

#include "core/base/system/terminal.hpp"
#include "core/report/forms/html.hpp"
#include "core/report/forms/terminal.hpp"
#include "core/user_kernel/why/explainer.hpp"
#include "core/user_kernel/why/report/kernel_json.hpp"
#include "core/user_kernel/why/report/why_report.hpp"
#include "core/user_kernel/why/what_ifs/taking.hpp"
#include "ui/why/kernel_html.hpp"

namespace clferry {
namespace {

user::Why explainInTerminal(const user::PreparedKernel& kernel, const user::Tuning& tuning,
                            user::Explainer::Depth depth, std::optional<Millis> timeLeft,
                            JobResult& measured) {
  const Interruption interruption;
  user::Explainer explainer(installedWorker());
  QObject::connect(&explainer, &Measurement::progressed, [&] {
    drawProgress(explainer.progress());
    if (interruption.happened()) explainer.stop();
  });
  QObject::connect(&explainer, &Measurement::failed,
                   [&](const InputError& error) { measured.failure = error; });
  explainer.start(kernel, tuning, depth, timeLeft);
  waitUntilFinished(explainer);
  clearProgress();
  measured.interrupted = interruption.happened();
  return explainer.why();
}

void takeWinner(const std::string& path, const user::Why* why, const user::KernelFile& file) {
  if (why == nullptr || why->winner() == nullptr)
    return printProblem("'" + path + "' is not written: no rewrite is clearly faster");
  saveRewrite(QString::fromStdString(path), *why->winner(), why->basis, file);
}

}  // namespace

void ExplanationOptions::declare(CLI::App& app) {
  CLI::Option* wanted = app.add_flag(
      "--explain", explain, "Say at which lines it is slow, and measure rewrites that may help");
  CLI::Option* brief =
      app.add_flag("--no-rewrites", countsOnly, "With --explain, only count and name the causes")
          ->needs(wanted);
  app.add_option("--rewritten", rewritten, "Save the best rewrite, with its source beside it")
      ->type_name("FILE.toml")
      ->needs(wanted)
      ->excludes(brief);
  app.add_option("--json", json, "Write the results, causes and rewrites; - replaces the report")
      ->type_name("FILE|-");
  app.add_option("--html", html, "Write the report as a page, with its pictures")
      ->type_name("FILE");
}

std::vector<Output> ExplanationOptions::outputs() const {
  std::vector<Output> all{{json, FileKind::json}, {html, FileKind::html}, {rewritten}};
  if (rewritten)
    all.push_back({user::sourcePathFor(QString::fromStdString(*rewritten)).toStdString()});
  return all;
}

void ExplanationOptions::checkFrames(std::size_t count) const {
  if (count > 1 && (explain || json || html))
    throw InputError(
        "--explain, --json and --html are for one frame; give one size and pixel type");
}

void ExplanationOptions::carryOut(const user::PreparedKernel& kernel, JobResult& measured,
                                  std::optional<Millis> timeLeft, bool prints) const {
  using user::Explainer;
  const user::Tuning tuning(measured.runs.front());
  std::optional<user::Why> found;
  if (explain && !measured.interrupted && !Explainer::canExplain(tuning)) {
    printProblem("nothing is explained until a configuration is right");
  } else if (explain && !measured.interrupted) {
    const auto depth = countsOnly ? Explainer::Depth::countsOnly : Explainer::Depth::withWhatIfs;
    found = explainInTerminal(kernel, tuning, depth, timeLeft, measured);
  }
  const user::Why* why = found ? &*found : nullptr;
  if (found && prints) {
    report::Document document = documentOf(*found);
    if (found->winner() != nullptr && !rewritten)
      document.say("To take it with its launch, add --rewritten faster.toml.");
    printResult('\n' + forTerminal(document));
  } else if (found && found->counted && !found->counted->whyNot.empty()) {
    printProblem(found->counted->whyNot);
  }
  const bool isEmpty = measured.interrupted && !tuning.baseline;
  writeResult({json, FileKind::json}, isEmpty,
              [&](QIODevice& out) { out.write(jsonOf(tuning, why).c_str()); });
  writeResult({html, FileKind::html}, isEmpty,
              [&](QIODevice& out) { out.write(asHtml(kernelPageOf(tuning, why)).c_str()); });
  if (rewritten) takeWinner(*rewritten, why, kernel.file);
}

}  // namespace clferry
