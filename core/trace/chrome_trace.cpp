#include <QIODevice>
#include <iterator>

#include <fmt/format.h>

#include "core/base/json_line.hpp"
#include "core/trace/exports.hpp"
#include "core/trace/words.hpp"

namespace clferry::trace {
namespace {

/// The format's processes, which viewers show as groups of lanes.
constexpr int threadLanes = 1;
constexpr int queueLanes = 2;

/// Writes the list of events a piece at a time, since there can be millions.
class ChromeEvents {
 public:
  ChromeEvents(QIODevice& out, const Trace& trace) : out_(&out) {
    for (std::uint32_t i = 0; i < trace.names.size(); ++i)
      names_.push_back(jsonLine(nameIn(trace, i)));
    for (const Site& site : trace.sites) sites_.push_back(jsonLine(site.text));
  }

  void name(std::string_view what, int group, std::size_t lane, const std::string& text) {
    fmt::format_to(next(), R"({{"ph":"M","name":"{}","pid":{},"tid":{},"args":{{"name":{}}}}})",
                   what, group, lane, jsonLine(text));
  }

  void span(int group, std::size_t lane, std::uint32_t name, Interval<Nanos> time, const Call& call,
            bool estimated = false) {
    const auto start = time.low.count();
    const auto length = (time.high - time.low).count();
    fmt::format_to(next(),
                   R"({{"ph":"X","name":{},"pid":{},"tid":{},"ts":{}.{:03},"dur":{}.{:03},)"
                   R"("args":{{"bytes":{},"error":{},"site":{}{}}}}})",
                   names_.at(name), group, lane, start / 1000, start % 1000, length / 1000,
                   length % 1000, call.bytes, call.error, sites_.at(call.site),
                   estimated ? R"(,"estimated":true)" : "");
  }

  void finish() {
    text_ += "\n]}\n";
    flush();
  }

 private:
  std::back_insert_iterator<std::string> next() {
    if (text_.size() > 1U << 16U) flush();
    text_ += separator_;
    separator_ = ",\n";
    return std::back_inserter(text_);
  }

  void flush() {
    out_->write(text_.data(), std::ssize(text_));
    text_.clear();
  }

  QIODevice* out_;
  std::string text_ = R"({"displayTimeUnit":"ms","traceEvents":[)";
  std::string_view separator_ = "\n";
  std::vector<std::string> names_;
  std::vector<std::string> sites_;
};

}  // namespace

void writeChromeTrace(QIODevice& out, const Index& index) {
  const Trace& trace = index.trace();
  ChromeEvents events(out, trace);
  events.name("process_name", threadLanes, 0, "Threads");
  events.name("process_name", queueLanes, 0, "Queues");
  for (std::size_t i = 1; i < trace.threads.size(); ++i) {
    events.name("thread_name", threadLanes, i, trace.threads[i]);
  }
  // Viewers drop spans that overlap on a lane, so commands that run together get more lanes.
  struct Lane {
    std::size_t number = 0;
    Nanos freeFrom{};
  };
  std::vector<std::vector<Lane>> lanesOfQueues(trace.queues.size());
  std::size_t laneCount = 0;
  for (std::size_t place = 0; place < trace.calls.size(); ++place) {
    const Call& call = trace.calls[place];
    const Command& command = index.commandOf(place);
    events.span(threadLanes, call.thread, call.function, {call.start, call.end}, call);
    if (!command.timed()) continue;
    auto& lanes = lanesOfQueues.at(call.queue);
    auto lane = std::ranges::find_if(
        lanes, [&](const Lane& each) { return each.freeFrom <= command.span.low; });
    if (lane == lanes.end()) {
      lane = lanes.insert(lane, Lane{++laneCount});
      events.name("thread_name", queueLanes, lane->number, trace.queues[call.queue].name);
    }
    lane->freeFrom = command.span.high;
    events.span(queueLanes, lane->number, trace.labelOf(call), command.span, call,
                command.timing == Command::Timing::estimated);
  }
  events.finish();
}

}  // namespace clferry::trace
