#include "core/trace/tables.hpp"

#include "core/base/wording.hpp"

namespace clferry::trace {
namespace {

using report::Content;

template <class Total>
report::Table tableOf(const report::Columns<Total>& columns, const std::vector<Total>& totals,
                      std::size_t most, std::string_view ifNone = {}) {
  report::Table table = tableWith(columns);
  for (const Total& total : std::span(totals).first(std::min(totals.size(), most))) {
    report::Row row = rowOf(columns, total);
    if constexpr (requires { total.longest; }) row.subject = total.longest;
    table.add(std::move(row));
  }
  if (totals.empty()) table.note = ifNone;
  if (totals.size() > most)
    table.note = "The JSON and CSV exports have " + countOf(totals.size() - most, "more row") + ".";
  return table;
}

report::Column nameColumn(std::string title) { return {std::move(title), {}, Content::name}; }

report::Column wallColumn() {
  return {"Of the run", "The time, as a share of the program's wall time", Content::share};
}

report::Cell shareCell(double part, double whole) {
  if (whole <= 0) return {};
  return {.text = formatPercent(part / whole), .bar = part / whole, .colour = 0};
}

std::string timeOfEach(Millis time, std::size_t count) {
  return formatTime(time / static_cast<double>(std::max<std::size_t>(count, 1)));
}

std::string marked(std::size_t estimated, const std::string& figure) {
  return estimated > 0 ? "≈ " + figure : figure;
}

std::string timeOrNone(std::optional<Millis> time) { return time ? formatTime(*time) : "none"; }

std::string differenceOf(const Change& change) {
  const Millis more = change.after.value_or(Millis()) - change.before.value_or(Millis());
  if (more == Millis()) return {};
  return (more < Millis() ? "−" : "+") + formatTime(std::chrono::abs(more));
}

}  // namespace

report::Table kernelTotals(const Report& figures, std::size_t most) {
  using Total = KernelTotal;
  const report::Columns<Total> columns{
      {nameColumn("Kernel"), &Total::name},
      {{"Work-items", "Of its longest launch"}, &Total::launch},
      {{"Launches"}, [](const Total& each) { return formatCount(each.count); }},
      {{"Each", "The mean"},
       [](const Total& each) {
         return marked(each.estimated, timeOfEach(each.device, each.count));
       }},
      {{"Time", "On the device, by the stamps of its events. With ≈, of a sample of them"},
       [](const Total& each) { return marked(each.estimated, formatTime(each.device)); }},
      {wallColumn(),
       [&](const Total& each) { return shareCell(each.device.count(), figures.wall.count()); }}};
  return tableOf(columns, figures.kernels, most, "The program launched no kernel.");
}

report::Table transferTotals(const Report& figures, std::size_t most) {
  using Total = TransferTotal;
  const report::Columns<Total> columns{
      {nameColumn("Transfer"), &Total::name},
      {{"Count"}, [](const Total& each) { return formatCount(each.count); }},
      {{"Time", "Of moving, without the wait for earlier commands"},
       [](const Total& each) { return formatTime(each.time); }},
      {{"Rate"}, [](const Total& each) { return each.rate ? formatRate(*each.rate) : "no copy"; }},
      {{"Limit", "What this device was measured to do for the same work"},
       [](const Total& each) { return each.limit ? formatRate(*each.limit) : ""; }},
      {{"Of limit", "The rate, as a share of the limit", Content::share}, [](const Total& each) {
         return each.rate && each.limit ? shareCell(each.rate->gbPerSecond, each.limit->gbPerSecond)
                                        : report::Cell();
       }}};
  return tableOf(columns, figures.transfers, most, "The program made no transfer.");
}

report::Table callTotals(const Report& figures, std::size_t most) {
  using Total = CallTotal;
  const report::Columns<Total> columns{
      {nameColumn("Function"), &Total::name},
      {{"Calls"}, [](const Total& each) { return formatCount(each.count); }},
      {{"Bytes"}, [](const Total& each) { return each.bytes == 0 ? "" : formatBytes(each.bytes); }},
      {{"Each", "The mean"}, [](const Total& each) { return timeOfEach(each.host, each.count); }},
      {{"Time", "On the host, with any wait for earlier commands"},
       [](const Total& each) { return formatTime(each.host); }},
      {wallColumn(),
       [&](const Total& each) { return shareCell(each.host.count(), figures.wall.count()); }}};
  return tableOf(columns, figures.calls, most);
}

report::Table changeTotals(const Changes& changes, std::size_t most) {
  const report::Columns<Change> columns{
      {nameColumn("Time"), &Change::name},
      {{"Before"}, [](const Change& each) { return timeOrNone(each.before); }},
      {{"After"}, [](const Change& each) { return timeOrNone(each.after); }},
      {{"Change"}, differenceOf}};
  return tableOf(columns, changes.times, most);
}

}  // namespace clferry::trace
