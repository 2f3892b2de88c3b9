#include "ui/widgets/reports/document_view.hpp"

#include <QClipboard>
#include <QEvent>
#include <QGuiApplication>
#include <QScrollBar>
#include <QToolTip>

#include "core/report/forms/html.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {

DocumentView::DocumentView(const QString& objectName, const QString& title) {
  setObjectName(objectName);
  setAccessibleName(title);
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  document()->setDocumentMargin(6);
  connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
    if (link.scheme() == "copy") {
      QGuiApplication::clipboard()->setText(QByteArray::fromHex(link.path().toLatin1()));
      return QToolTip::showText(QCursor::pos(), "Copied", this);
    }
    const std::size_t number = link.path().toULongLong();
    Q_EMIT link.scheme() == "line" ? lineChosen(number) : subjectChosen(number);
  });
}

void DocumentView::showDocument(const report::Document& document) {
  const QString markup = qtText(asLinkedMarkup(document));
  if (std::exchange(markup_, markup) != markup) layOut();
}

void DocumentView::showMessage(std::string text) {
  showDocument({{report::Text{{std::move(text)}}}});
}

void DocumentView::showFindingAt(std::size_t line) { scrollToAnchor(QString("line:%1").arg(line)); }

void DocumentView::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) layOut();
}

void DocumentView::layOut() {
  const QPalette& colours = palette();
  const QColor band = blend(colours.color(QPalette::Text), colours.color(QPalette::Base), 0.06F);
  document()->setDefaultStyleSheet(
      QString("p, pre { margin: 3px 0; white-space: pre-wrap; } h3 { margin: 2px 0; } "
              "td, th { padding: 1px 8px 1px 0; } th { text-align: left; } "
              ".figure, .short { white-space: nowrap; } .figure { text-align: right; } "
              ".card { margin-bottom: 6px; background-color: %1; } .inside { padding: 6px 9px; } "
              "a { color: %2; font-size: medium; font-weight: normal; white-space: nowrap; } "
              ".quiet { color: %3; } .good { color: %4; } .bad { color: %5; }")
          .arg(band.name(), accentText(colours).name(), mutedText(colours).name(),
               gainText(colours).name(), alarmText(colours).name()));
  const int scrolled = verticalScrollBar()->value();
  setHtml(markup_);
  verticalScrollBar()->setValue(scrolled);
}

}  // namespace clferry
