#include "core/trace/boosting/program_tuner.hpp"

#include <QDeadlineTimer>
#include <QDirIterator>

#include <fmt/format.h>

#include "core/base/errors.hpp"
#include "core/base/wording.hpp"
#include "core/run/supervisor/worker_process.hpp"
#include "core/trace/report.hpp"

namespace clferry::trace {
namespace {

struct TuningInterrupted {};

std::vector<std::string> kernelsThatMatter(const Report& report) {
  constexpr std::size_t most = 6;
  Millis all{};
  for (const KernelTotal& kernel : report.kernels) all += kernel.device;
  std::vector<std::string> names;
  for (const KernelTotal& kernel : report.kernels) {
    if (names.size() < most && kernel.device >= all / 25) names.push_back(kernel.name);
  }
  return names;
}

class ProgramTuner {
 public:
  explicit ProgramTuner(const TuningOrder& order) : order_(&order) {}

  ProgramTuning tune() {
    order_->announce("tracing it");
    const Trace traced = run({}, format::Detail::calls);
    if (traced.status != 0)
      throw ProgramFailure("the program failed by itself, so it was not tuned; mend that first");
    const std::vector<std::string> kernels = kernelsThatMatter(reportOf(traced));
    if (kernels.empty()) {
      throw ProgramFailure(
          "the program launched no kernel, so there is nothing to tune; "
          "'clferry trace' shows what it does");
    }
    search(kernels);
    if (!result_.kept().empty()) check();
    if (!result_.kept().empty()) timeInTurns();
    return result_;
  }

 private:
  [[nodiscard]] Trace run(Boost boost, format::Detail detail = format::Detail::counts) const {
    const TunedFolder scratch({});
    Launch launch = order_->launch;
    launch.traceFile = QString::fromStdString(scratch.path() / "trace");
    launch.detail = detail;
    launch.boost = std::move(boost);
    waitUntilFinished(TracedProgram(launch));
    if (order_->interrupted()) throw TuningInterrupted();
    return readTrace(launch.traceFile);
  }

  void search(const std::vector<std::string>& kernels) {
    order_->announce("saving launches of " + countOf(kernels.size(), "kernel"));
    const TunedFolder folder({});
    tuning::save(folder.path() / tuning::wantedFile, kernels);
    if (run({{Fix::tuned}, false, folder.path()}).status != 0)
      throw ProgramFailure("the program failed on its second run; it must be able to run again");
    // The longest kernels come first, and of one kernel the launches with most data.
    std::multimap<std::pair<std::ptrdiff_t, qint64>, std::pair<std::string, tuning::Subject>> saved;
    for (QDirIterator files(QString::fromStdString(folder.path()), {"*.launch"});
         files.hasNext();) {
      const QFileInfo file = files.nextFileInfo();
      const std::string path = file.filePath().toStdString();
      const auto subject = tuning::load<tuning::Subject>(path).value();
      saved.insert({{std::ranges::find(kernels, subject.kernel) - kernels.begin(), -file.size()},
                    {path, subject}});
    }
    const QDeadlineTimer end(order_->timeLimit);
    for (auto left = std::ssize(saved); const auto& [rank, launch] : saved) {
      order_->announce("searching for a faster launch of " + inQuotes(launch.second.kernel));
      const Nanos share = end.remainingTimeAsDuration() / std::min<std::ptrdiff_t>(left--, 3);
      result_.launches.push_back(outcomeOf(launch.second, replay(launch.first, share)));
    }
  }

  /// A change may crash the worker or hang it. The next goes on with the change after that one.
  [[nodiscard]] tuning::Progress replay(const std::string& file, Nanos share) const {
    constexpr int mostWorkers = 4;
    constexpr std::chrono::seconds grace(5);
    tuning::Progress progress{.whyNone = "the time limit was reached; raise --time-limit"};
    const QDeadlineTimer end(share);
    for (int workers = 0; workers < mostWorkers && !progress.finished && !end.hasExpired();
         ++workers) {
      WorkerProcess worker;
      WorkerProcess::End ended;
      QEventLoop loop;
      QTimer watch;
      QObject::connect(&worker, &WorkerProcess::ended, &loop, [&](const WorkerProcess::End& how) {
        ended = how;
        loop.quit();
      });
      QObject::connect(&watch, &QTimer::timeout, [&] {
        if (order_->interrupted()) loop.quit();
      });
      watch.start(std::chrono::milliseconds(100));
      worker.start(order_->worker,
                   {"replay", QString::fromStdString(file), QString::number(end.remainingTime())},
                   "", end.remainingTimeAsDuration() + grace);
      loop.exec();
      if (order_->interrupted()) throw TuningInterrupted();
      const std::uint32_t before = progress.tried;
      progress =
          tuning::load<tuning::Progress>(std::filesystem::path(file).replace_extension("search"))
              .value_or(progress);
      if (!progress.finished) progress.whyNone = "its replay failed: " + ended.reason;
      if (progress.tried == before) break;
    }
    return progress;
  }

  static TunedLaunch outcomeOf(const tuning::Subject& subject, const tuning::Progress& progress) {
    if (progress.winner.empty()) return {.subject = subject, .whyUnchanged = progress.whyNone};
    const auto inMillis = [](const std::vector<double>& times) {
      return std::vector<Millis>(times.begin(), times.end());
    };
    const auto [changed, asWritten] =
        estimatesInTurns(inMillis(progress.changed), inMillis(progress.asWritten));
    return {subject, progress.winner.front(), compare(changed, asWritten)};
  }

  void check() {
    order_->announce("checking each changed launch of a whole run");
    const TunedFolder folder(result_.kept());
    const std::filesystem::path checks = folder.path() / tuning::checksFile;
    std::ofstream(checks).close();
    const bool failed = run({{Fix::tuned}, false, folder.path()}).status != 0;
    std::map<std::size_t, std::map<std::string, std::size_t>> counts;
    std::ifstream lines(checks);
    std::string word;
    for (std::size_t place = 0; lines >> place >> word;) ++counts[place][word];
    for (std::size_t place = 0; TunedLaunch & launch : result_.launches) {
      if (!launch.whyUnchanged.empty()) continue;
      auto& own = counts[place++];
      launch.checked = own[tuning::same];
      if (failed) {
        launch.whyUnchanged = "the program failed while the changes were checked";
      } else if (own[tuning::differs] > 0) {
        launch.whyUnchanged =
            fmt::format("the change gave other bits at {} of its {} launches", own[tuning::differs],
                        own[tuning::differs] + launch.checked);
      } else if (own[tuning::unchecked] > 0) {
        launch.whyUnchanged = "some of its launches could not be checked";
      } else if (launch.checked == 0) {
        launch.whyUnchanged = "its source or its arguments were others in the next run";
      }
    }
  }

  void timeInTurns() {
    order_->announce("timing it in turns, with and without the changes");
    const TunedFolder folder(result_.kept());
    std::array ways{usualFixes(), usualFixes()};
    ways[1].insert(Fix::tuned);
    std::vector<Turn> turns;
    while (turns.size() < ways.size() * turnsOfEach) {
      const FixSet& fixes = ways.at(wayOfTurn(turns.size(), ways.size()));
      const Trace timed = run({fixes, false, folder.path()});
      turns.push_back({fixes, timed.wall, timed.status.value_or(0), timed.fixes});
    }
    const Trial& trial = result_.trial.emplace(trialsOf(turns, ways[0]).at(0));
    if (trial.endedAlike && trial.comparison().verdict != Verdict::slower) return;
    for (TunedLaunch& launch : result_.launches) {
      if (launch.whyUnchanged.empty()) {
        launch.whyUnchanged = trial.endedAlike ? "the whole program was slower with the changes"
                                               : "the program's exit status varied";
      }
    }
  }

  const TuningOrder* order_;
  ProgramTuning result_;
};

}  // namespace

TunedEntries ProgramTuning::kept() const {
  TunedEntries entries;
  for (const TunedLaunch& launch : launches) {
    if (launch.whyUnchanged.empty()) entries.push_back(launch.entry.value());
  }
  return entries;
}

std::optional<ProgramTuning> tuneProgram(const TuningOrder& order) {
  try {
    return ProgramTuner(order).tune();
  } catch (const TuningInterrupted&) {
    return std::nullopt;
  }
}

}  // namespace clferry::trace
