#include "ui/kernel/attempt_views.hpp"

#include <QFileInfo>

#include <fmt/format.h>

#include "core/base/wording.hpp"
#include "core/user_kernel/report/tuning_text.hpp"
#include "ui/kernel/source_beside.hpp"
#include "ui/widgets/reports/table_view.hpp"

namespace clferry {
namespace {

/// The newest first. A row's subject is its place among the attempts.
report::Table tableOfAttempts(std::span<const Attempt> attempts) {
  using report::Content;
  const report::Columns<Attempt> columns{
      {{"#"}, [&](const Attempt& each) { return std::to_string(&each - attempts.data() + 1); }},
      {{"At", "The time of day"},
       [](const Attempt& each) { return each.began.toString().toStdString(); }},
      {{"Kernel", "Its file", Content::name},
       [](const Attempt& each) { return QFileInfo(each.sourcePath).fileName().toStdString(); }},
      {{"Median time", "Of its best configuration", Content::time},
       [](const Attempt& each) {
         if (!each.time) return report::Cell();
         return report::Cell{.text = formatTime(each.time->median),
                             .bar = each.time->median.count(),
                             .tip = each.setting,
                             .colour = 0};
       }},
      {{"Give or take", "How far the median may move in another run"},
       [](const Attempt& each) {
         const auto margin = each.time ? each.time->margin() : std::nullopt;
         return margin ? formatMargin(*margin) : "";
       }},
      {{"Verdict", "What came of it", Content::note}, [](const Attempt& each) {
         return report::Cell{.text = each.verdict,
                             .tone = each.failed ? report::Tone::bad : report::Tone::plain,
                             .tip = each.verdict + ' ' + each.comparisons};
       }}};
  report::Table table = tableWith(columns);
  for (std::size_t place = attempts.size(); place-- > 0;)
    table.add(rowOf(columns, attempts[place], place));
  return table;
}

}  // namespace

void Attempt::take(const user::Tuning& tuning) {
  verdict = answerOf(tuning);
  comparisons = comparisonsOf(tuning);
  failed = !tuning.winner && !tuning.run->stopped();
  if (tuning.winner) time = tuning.at(*tuning.winner).wall.value().timing.estimate;
  setting = describe(*tuning.run);
}

AttemptViews::AttemptViews(QObject* parent)
    : QObject(parent),
      table_(new TableView("attempts", "Attempts")),
      code_(new CodeView),
      goBack_(toolButton(
          "goBack", "Go Back to This",
          "Puts its text and its fields back. What you have now is kept in this list",
          [this] { Q_EMIT returnWanted(Attempt(attempts_.at(table_->chosen().value()))); })),
      source_(sourceBeside(code_, "attemptSource", "The attempt", goBack_)) {
  code_->setPlaceholderText("Each run is kept here, until the window closes.");
  connect(table_, &TableView::subjectChosen, this, &AttemptViews::showSource);
  showSource();
}

QWidget* AttemptViews::list() const { return table_; }

void AttemptViews::add(Attempt attempt) {
  attempts_.push_back(std::move(attempt));
  table_->showTable(tableOfAttempts(attempts_));
  table_->choose(attempts_.size() - 1);
  showSource();
}

void AttemptViews::keep(Attempt unrun) {
  const auto same = [&](const Attempt& each) {
    return each.texts == unrun.texts && each.fields == unrun.fields;
  };
  unrun.verdict = "Not run. It was in the editor when you went back.";
  if (!unrun.texts.empty() && std::ranges::none_of(attempts_, same)) add(std::move(unrun));
}

std::string AttemptViews::againstEarlier(const Attempt& latest) const {
  for (std::size_t place = attempts_.size(); latest.time && place-- > 0;) {
    const Attempt& earlier = attempts_[place];
    if (!earlier.time || earlier.setting != latest.setting || earlier.texts == latest.texts)
      continue;
    const Comparison change = compare(*latest.time, *earlier.time);
    const bool clear = change.verdict == Verdict::faster || change.verdict == Verdict::slower;
    return fmt::format("Attempt {} took {}, so this is {}. ", place + 1,
                       formatTime(earlier.time->median),
                       clear ? timesAs(change.ratio) : "not clearly faster or slower");
  }
  return {};
}

void AttemptViews::showSource() {
  const auto place = table_->chosen();
  goBack_->setEnabled(place.has_value());
  if (place) code_->setPlainText(attempts_.at(*place).texts.at(attempts_.at(*place).sourcePath));
}

}  // namespace clferry
