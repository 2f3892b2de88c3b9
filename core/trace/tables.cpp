#include "core/trace/tables.hpp"

#include <algorithm>
#include <span>

#include "core/base/wording.hpp"

namespace clferry::trace {
namespace {

/// A program whose transfers all differ in size has a total for each.
constexpr std::size_t mostTotals = 200;

template <class Total, class RowOf>
Totals filled(Totals table, const std::vector<Total>& totals, const RowOf& rowOf) {
  const std::size_t shown = std::min(totals.size(), mostTotals);
  for (const Total& total : std::span(totals).first(shown)) table.rows.push_back(rowOf(total));
  if (shown > 0) table.note.clear();
  if (shown < totals.size())
    table.note =
        "The JSON and CSV exports have " + countOf(totals.size() - shown, "more row") + ".";
  return table;
}

Totals::Heading wallHeading() {
  return {"Of the run", "The time, as a share of the program's wall time", true};
}

Totals::Cell shareCell(double part, double whole) {
  if (whole <= 0) return {};
  return {formatPercent(part / whole), part / whole};
}

std::string timeOfEach(Millis time, std::size_t count) {
  return formatTime(time / static_cast<double>(std::max<std::size_t>(count, 1)));
}

std::string marked(std::size_t estimated, const std::string& figure) {
  return estimated > 0 ? "≈ " + figure : figure;
}

std::string differenceOf(const Change& change) {
  const Millis more = change.after.value_or(Millis()) - change.before.value_or(Millis());
  if (more == Millis()) return {};
  return (more < Millis() ? "−" : "+") + formatTime(std::chrono::abs(more));
}

}  // namespace

Totals kernelTotals(const Report& report) {
  Totals table{{{"Kernel"},
                {"Work-items", "Of its longest launch"},
                {"Launches"},
                {"Each", "The mean"},
                {"Time", "On the device, by the stamps of its events. With ≈, of a sample of them"},
                wallHeading()}};
  table.note = "The program launched no kernel.";
  return filled(table, report.kernels, [&](const KernelTotal& kernel) {
    return Totals::Row{{{kernel.name},
                        {kernel.launch},
                        {formatCount(kernel.count)},
                        {marked(kernel.estimated, timeOfEach(kernel.device, kernel.count))},
                        {marked(kernel.estimated, formatTime(kernel.device))},
                        shareCell(kernel.device.count(), report.wall.count())},
                       kernel.longest};
  });
}

Totals transferTotals(const Report& report) {
  Totals table{{{"Transfer"},
                {"Count"},
                {"Time", "Of moving, without the wait for earlier commands"},
                {"Rate"},
                {"Limit", "What this device was measured to do for the same work"},
                {"Of limit", "The rate, as a share of the limit", true}}};
  table.note = "The program made no transfer.";
  return filled(table, report.transfers, [](const TransferTotal& transfer) {
    const auto& rate = transfer.rate;
    const auto& limit = transfer.limit;
    return Totals::Row{
        {{transfer.name},
         {formatCount(transfer.count)},
         {formatTime(transfer.time)},
         {rate ? formatRate(*rate) : "no copy"},
         {limit ? formatRate(*limit) : ""},
         rate && limit ? shareCell(rate->gbPerSecond, limit->gbPerSecond) : Totals::Cell()},
        transfer.longest};
  });
}

Totals callTotals(const Report& report) {
  const Totals table{{{"Function"},
                      {"Calls"},
                      {"Bytes"},
                      {"Each", "The mean"},
                      {"Time", "On the host, with any wait for earlier commands"},
                      wallHeading()}};
  return filled(table, report.calls, [&](const CallTotal& call) {
    return Totals::Row{{{call.name},
                        {formatCount(call.count)},
                        {call.bytes == 0 ? "" : formatBytes(call.bytes)},
                        {timeOfEach(call.host, call.count)},
                        {formatTime(call.host)},
                        shareCell(call.host.count(), report.wall.count())}};
  });
}

Totals changeTotals(const Changes& changes) {
  const auto timeOrNone = [](std::optional<Millis> time) {
    return time ? formatTime(*time) : "none";
  };
  return filled(Totals{{{"Time"}, {"Before"}, {"After"}, {"Change"}}}, changes.times,
                [&](const Change& change) {
                  return Totals::Row{{{change.name},
                                      {timeOrNone(change.before)},
                                      {timeOrNone(change.after)},
                                      {differenceOf(change)}}};
                });
}

std::vector<Detail> linesOf(const Finding& finding) {
  std::vector<Detail> lines{
      {"Cause", finding.cause}, {"Where", finding.site}, {"Do", finding.mend}};
  std::erase_if(lines, [](const Detail& line) { return line.value.empty(); });
  return lines;
}

}  // namespace clferry::trace
