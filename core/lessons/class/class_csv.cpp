#include <fmt/format.h>

#include "core/lessons/class/class_report.hpp"
#include "core/lessons/class/marks.hpp"
#include "core/storage/csv/csv_rows.hpp"

namespace clferry {
namespace {

/// It has columns for `claims` claims, however many its lesson has.
Row studentRow(const Student& student, std::size_t claims) {
  const HandIn& work = student.work;
  const Score score = scoreOf(work);
  const auto run = work.runs.empty() ? std::nullopt : std::optional(work.runs.front());
  const auto kernel = kernelMarkOf(work);
  const auto rival = kernel ? kernel->rival : std::nullopt;
  Row row{{"lesson", work.lesson},
          {"student", work.student},
          {"file", student.file},
          {"time", work.time},
          {"device", of(run, &HandIn::Measured::device)},
          {"settings", of(run, &HandIn::Measured::settings)},
          {"predictions_made", score.made},
          {"predictions_decided", score.decided},
          {"predictions_right", score.right},
          {"answer", work.answer},
          {"kernel_status", of(kernel, [](const KernelMark& mark) { return mark.own.outcome; })},
          {"kernel_ms", of(kernel, [](const KernelMark& mark) { return mark.own.median; })},
          {"best_built_in_ms", of(rival, &HandIn::Time::median)},
          {"kernel_ratio", of(kernel, &KernelMark::ratio)}};
  for (std::size_t i = 0; i < claims; ++i) {
    const bool has = i < work.claims.size();
    row.push_back({fmt::format("prediction_{}", i + 1), has ? Cell(work.predictions[i]) : Cell()});
    row.push_back({fmt::format("verdict_{}", i + 1), has ? Cell(work.verdict(i)) : Cell()});
  }
  return row;
}

}  // namespace

void writeClassCsv(QIODevice& out, const Gathering& gathering) {
  std::size_t claims = 0;
  for (const Room& room : gathering.rooms) claims = std::max(claims, room.lesson().claims.size());
  CsvWriter csv(out);
  for (const Room& room : gathering.rooms) {
    for (const Student& each : room.students) csv.row(studentRow(each, claims));
  }
}

}  // namespace clferry
