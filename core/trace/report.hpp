#pragma once

#include <span>

#include "core/base/statistics.hpp"
#include "core/trace/boosting/trial.hpp"
#include "core/trace/index/activity.hpp"
#include "core/trace/lines/line_times.hpp"
#include "core/trace/loop/loop.hpp"

// What a trace shows. Pure functions, for the window and the terminal alike.
namespace clferry::trace {

/// "Waiting for kernels"
std::string_view describe(Part part);
/// How time is shared out where threads overlap, in a sentence.
std::string_view splitRule();

/// All the calls of one OpenCL function.
struct CallTotal {
  std::string name;
  std::size_t count = 0;
  Bytes bytes = 0;
  Millis host{};
};

struct KernelTotal {
  std::string name;
  std::size_t count = 0;
  Millis device{};
  std::string launch;         ///< "2000×2000 in groups of 16×16", of its longest launch.
  std::size_t longest = 0;    ///< In `Trace::calls`.
  std::size_t estimated = 0;  ///< How many launches have a time that is an estimate.
  /// A hash of its launches' sources, ranges and groups, which is the same in another run.
  std::uint64_t work = 0;
};

/// The transfers with one function, size and kind of host memory.
struct TransferTotal {
  std::string name;  ///< "clEnqueueWriteBuffer, 16 MiB, ordinary memory"
  std::size_t count = 0;
  Bytes bytes = 0;              ///< Of them all.
  Millis time{};                ///< Of moving, without the wait for earlier commands.
  std::optional<Rate> rate{};   ///< None where nothing was copied.
  std::optional<Rate> limit{};  ///< What this device was measured to do for the same work.
  std::size_t longest = 0;
};

struct Finding {
  std::string rule;  ///< "allocation-in-loop"
  /// It has no interval, since it rests on one run of the program.
  std::optional<Millis> saving{};
  bool upperBound = false;
  std::string title;  ///< "Reusing buffers saves about 1.9 s of 4.2 s"
  std::string cause;  ///< What the program does, with its counts and sizes.
  std::string site;
  std::string mend;            ///< The calls to make instead, in sentences.
  std::size_t call = 0;        ///< One that shows it, in `Trace::calls`.
  Line line{};                 ///< Of that call, unless the finding is about the host's own work.
  std::string code{};          ///< The mend in the library's own language, if it has one.
  std::string library{};       ///< Through which the calls were made, if any.
  std::optional<Fix> fix{};    ///< That may cure it with no edit.
  bool insideLibrary = false;  ///< The user's own code cannot change them.
  std::optional<Millis> savingInIteration{};  ///< In a typical one, for a finding in the loop.
  std::vector<std::string> sharesTimeWith{};  ///< The rules whose savings do not add up with it.

  /// All of it, as one paragraph and any lines of code.
  [[nodiscard]] std::string text() const;
};

/// Something to try or to run, for which no saving is known.
struct NextStep {
  std::string title;  ///< "The kernel 'blur' runs longest"
  std::string text;
  std::string code{};  ///< Commands, or a line or two in a library's own language.
  Line line{};
};

struct Report {
  std::string program;  ///< Its command line.
  Millis wall{};        ///< Up to the trace limit, if that was reached.
  /// Why there is nothing to show. Empty for a trace that has calls.
  std::string whyEmpty;
  std::map<Part, Millis> split;  ///< Every part. They add up to `wall`.
  // Of the host's part.
  Millis beforeFirstCall{};  ///< The drivers are loaded then.
  Millis setUp{};            ///< Finding devices and making contexts.
  Millis afterLastCall{};

  std::optional<Loop> loop;

  std::string verdict;  ///< What limits an iteration of the loop, or else the whole program.
  // Each has the largest first.
  std::vector<CallTotal> calls;
  std::vector<KernelTotal> kernels;
  std::vector<TransferTotal> transfers;
  std::vector<LineTotal> lines;
  std::vector<LineTotal> linesInLoop;
  std::vector<Finding> findings;       ///< Those inside a library come after the others.
  std::vector<Finding> smallPatterns;  ///< What the rules found, but too small to count.
  std::vector<NextStep> nextSteps;
  std::vector<Trial> trials;
  std::vector<std::string> notices;  ///< A crash, the trace limit, what hashing cost.
};

/// Savings that rest on measured routes come from `Notes::runs`.
Report reportOf(const Activity& activity);
inline Report reportOf(const Trace& trace) { return reportOf(Activity(trace)); }
/// Most programs have no other waiting, and their readers need not learn of it.
bool isWorthNaming(Part part, const Report& report);
Part largestOf(const std::map<Part, Millis>& split);
std::vector<std::string> kernelNames(const Report& report);

/// Every fact of one call, in words.
std::vector<Detail> detailsOf(std::size_t place, const Activity& activity);

/// One figure of two traces.
struct Change {
  std::string name;
  std::optional<Millis> before;
  std::optional<Millis> after;
};

struct Changes {
  std::string verdict;        ///< It says that one run of each has no interval.
  std::vector<Change> times;  ///< The whole, its parts, then each kernel and kind of transfer.
};

Changes changesOf(const Report& before, const Report& after);

inline double shareOf(Millis time, Millis whole) {
  return time / std::max(whole, Millis(Nanos(1)));
}

}  // namespace clferry::trace
