#include "ui/benchmarks/results/welcome_pane.hpp"

#include <QEvent>

#include "ui/widgets/appearance.hpp"

namespace clferry {

WelcomePane::WelcomePane() {
  setObjectName("welcome");
  setAccessibleName("How to begin");
  setFrameShape(QFrame::NoFrame);
  setOpenLinks(false);
  document()->setDocumentMargin(18);
  connect(this, &QTextBrowser::anchorClicked, this,
          [this](const QUrl& link) { Q_EMIT pageWanted(link.path()); });
  fill();
}

void WelcomePane::fill() {
  document()->setDefaultStyleSheet(
      QString("a { color: %1; } .quiet { color: %2; } td { padding: 2px 12px 2px 0; }")
          .arg(accentText(palette()).name(), mutedText(palette()).name()));
  setHtml(R"(
<p style='font-size:x-large; font-weight:600; margin:0 0 8 0'>Which way onto your device is fastest?</p>
<table>
<tr><td class=quiet>1</td><td>Choose a device and a frame on the left, or keep these.</td></tr>
<tr><td class=quiet>2</td><td>Press <b>Run</b>. clferry times each route, and checks every pixel.</td></tr>
<tr><td class=quiet>3</td><td>Read the answer under the chart. <b>Findings</b> says why.</td></tr>
</table>
<p class=quiet style='margin:12 0 2 0'>Or start from your own question:</p>
<table>
<tr><td><a href=Lessons>I am teaching or learning</a></td>
    <td><a href=Advice>I want code for the best route</a></td></tr>
<tr><td><a href=Program>My program is slow</a></td><td><a href=Kernel>My kernel is slow</a></td></tr>
</table>)");
}

void WelcomePane::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) fill();
}

}  // namespace clferry
