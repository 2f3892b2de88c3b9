#include "ui/benchmarks/results/code_pane.hpp"

#include <QLabel>
#include <QScrollArea>

#include "core/base/wording.hpp"
#include "ui/charts/diagram_view.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/code_view.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"
#include "ui/widgets/layouts.hpp"

namespace clferry {
namespace {

QString tableOfCalls(std::span<const StepCall> calls, const QPalette& palette) {
  const QString quiet = mutedText(palette).name();
  QString markup = "<table cellspacing=0>";
  std::string phase;
  for (const StepCall& call : calls) {
    const bool opens = std::exchange(phase, call.phase) != call.phase;
    const bool toDriver = call.function.starts_with("cl") || call.function.starts_with("cu");
    const QString ink = toDriver ? accentText(palette).name() : quiet;
    markup +=
        QString(
            "<tr><td style='%1 white-space:nowrap; font-weight:600'>%2</td>"
            "<td style='%1 white-space:nowrap; font-family:monospace; color:%3'>%4</td>"
            "<td style='%1'>%5<span style='color:%6'>%7</span></td></tr>")
            .arg(QString("padding:%1px 12px 0 0;").arg(opens ? 6 : 1),
                 opens ? qtText(inWords(phase)).toHtmlEscaped() : "", ink,
                 qtText(call.function).toHtmlEscaped(), qtText(call.arguments).toHtmlEscaped(),
                 quiet, call.count > 1 ? QString(" (%1 times)").arg(call.count) : "");
  }
  return markup + "</table>";
}

QString sourceOf(std::span<const std::string> kernels) {
  QStringList parts;
  for (const Listing& each : listingsOf(kernels)) parts << "// " + each.title + "\n\n" + each.text;
  return parts.join('\n');
}

QString whyNoCallsIn(const Record& record) {
  if (!record.rounds.empty())
    return "This run has no calls: an older clferry saved it. Run it again to see them.";
  return record.end ? "This route did not get through a round, so no calls were recorded."
                    : "The calls appear once this route has had its first turn.";
}

}  // namespace

CodePane::CodePane()
    : title_(plainLabel("codeTitle")),
      diagram_(new DiagramView),
      calls_(plainLabel("calls")),
      sourceTitle_(plainLabel("sourceTitle", "The source of its kernels")),
      source_(new CodeView) {
  calls_->setTextFormat(Qt::RichText);
  calls_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  for (QLabel* heading : {title_, sourceTitle_}) scaleFont(*heading, 1, QFont::DemiBold);
  scaleFont(*diagram_, 0.9);
  source_->setMinimumHeight(source_->fontMetrics().lineSpacing() * 16);
  auto* area = new QScrollArea;
  area->setAccessibleName("Code");
  area->setBackgroundRole(QPalette::Base);
  area->setFrameShape(QFrame::NoFrame);
  area->setWidgetResizable(true);
  area->setWidget(
      paneOf(padded(stacked({title_, diagram_, calls_, sourceTitle_, {source_, 1}, spareRoom()}))));
  setLayout(stacked({area}));
  whenever(*this, QEvent::PaletteChange, [this] { fill(); });
  setFocusProxy(area);
  fill();
}

void CodePane::showCase(const Run& run, std::size_t caseIndex) {
  const Record& record = run.records()[caseIndex];
  title_->setText("One step of " +
                  qtText(inQuotes(run.plan().cases[caseIndex].benchmark.shownLabel())));
  shownCalls_ = record.calls;
  whyNoCalls_ = whyNoCallsIn(record);
  const auto& usersKernel = run.plan().kernel;
  const bool users = usersKernel && run.plan().cases[caseIndex].configuration;
  Sources wanted{users ? usersKernel->source : std::string(),
                 record.cold.value_or(ColdSample()).kernels};
  if (wanted != shownSources_)
    source_->setPlainText(users ? qtText(wanted.first) : sourceOf(wanted.second));
  shownSources_ = std::move(wanted);
  fill();
}

void CodePane::fill() {
  diagram_->setDiagram(diagramOf(shownCalls_));
  calls_->setText(shownCalls_.empty() ? whyNoCalls_ : tableOfCalls(shownCalls_, palette()));
  for (QWidget* part : std::array<QWidget*, 2>{sourceTitle_, source_})
    part->setVisible(!source_->document()->isEmpty());
}

}  // namespace clferry
