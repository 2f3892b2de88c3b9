#include "ui/benchmarks/results/welcome_pane.hpp"

#include <QTextBrowser>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"

namespace clferry {

QWidget* welcomePane(const std::function<void(const QString&)>& turnToPage) {
  auto* pane = new QTextBrowser;
  pane->setObjectName("welcome");
  pane->setAccessibleName("How to begin");
  pane->setFrameShape(QFrame::NoFrame);
  pane->setOpenLinks(false);
  pane->document()->setDocumentMargin(18);
  QObject::connect(pane, &QTextBrowser::anchorClicked,
                   [=](const QUrl& link) { turnToPage(link.path()); });
  const auto fill = [pane] {
    pane->document()->setDefaultStyleSheet(
        QString("a { color: %1; } .quiet { color: %2; } td { padding: 2px 12px 2px 0; }")
            .arg(accentText(pane->palette()).name(), mutedText(pane->palette()).name()));
    pane->setHtml(R"(
<p style='font-size:x-large; font-weight:600; margin:0 0 8 0'>Which way onto your device is fastest?</p>
<table>
<tr><td class=quiet>1</td><td>On the left, tick any flags that you want to compare, or keep the settings.</td></tr>
<tr><td class=quiet>2</td><td>Press <b>Run</b>. clferry times each route, and checks every pixel.</td></tr>
<tr><td class=quiet>3</td><td>Read the answer above the chart. <b>Findings</b> says why.</td></tr>
</table>
<p class=quiet style='margin:12 0 2 0'>Or start from your own question:</p>
<table>
<tr><td><a href=Lessons>I am teaching or learning</a></td>
    <td><a href=Advice>I want code for the best route</a></td></tr>
<tr><td><a href=Program>My program is slow</a></td><td><a href=Kernel>My kernel is slow</a></td></tr>
</table>)");
  };
  whenever(*pane, QEvent::PaletteChange, fill);
  fill();
  return pane;
}

}  // namespace clferry
