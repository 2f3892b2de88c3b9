#include "ui/program/finding_cards.hpp"

#include <QEvent>

#include "core/trace/tables.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

QString cardTitle(std::string_view text) {
  return "<span style='font-size:large; font-weight:600'>" + asRichText(text) + "</span>";
}

}  // namespace

FindingCards::FindingCards() {
  setObjectName("programFindings");
  setAccessibleName("Findings");
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  document()->setDocumentMargin(10);
  connect(this, &QTextBrowser::anchorClicked, this,
          [this](const QUrl& link) { Q_EMIT callChosen(link.path().toULongLong()); });
}

void FindingCards::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && !markup_.isEmpty()) showCards();
}

void FindingCards::showCards() {
  document()->setDefaultStyleSheet(QString("a { color: %1 }").arg(accentText(palette()).name()));
  setHtml(markup_);
}

void FindingCards::showMessage(const QString& text) {
  markup_.clear();
  setPlainText(text);
}

void FindingCards::showReport(const trace::Report& report) {
  QStringList cards;
  for (const trace::Finding& finding : report.findings) {
    cards << QString(
                 "<p style='margin:0 3'>%1 &nbsp; <a href='call:%2'>Show in the timeline</a></p>%3")
                 .arg(cardTitle(finding.title), QString::number(finding.call),
                      asRichText(linesOf(finding)));
  }
  if (cards.isEmpty()) cards << "<p>" + asRichText(trace::noFindings) + "</p>";
  if (report.trial)
    cards << cardTitle("With staged transfers") + "<p>" + asRichText(report.trial->text) + "</p>";
  markup_ = cards.join("<hr>");
  showCards();
}

}  // namespace clferry
