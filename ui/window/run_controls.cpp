#include "ui/window/run_controls.hpp"

#include <QAction>
#include <QProgressBar>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

RunControls::RunControls(Session& session, const PageStack& pages)
    : session_(&session),
      pages_(&pages),
      button_(pushButton("run", {})),
      bar_(new QProgressBar),
      status_(hintLabel("status")),
      run_(addAction("&Run", QKeySequence("F5"), this, [&pages] { pages.current().run(); })),
      stop_(addAction("&Stop", QKeySequence("Esc"), &session, &Session::stop)) {
  scaleFont(*button_, 1.2, QFont::Bold);
  button_->setMinimumHeight(button_->fontMetrics().height() * 2);
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  bar_->setFixedHeight(8);
  bar_->setAccessibleName("Progress");
  status_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  status_->setFixedHeight(status_->fontMetrics().lineSpacing() * 2);
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  setFocusProxy(button_);

  setLayout(stacked({button_, bar_, status_}));
  connect(button_, &QPushButton::clicked, this,
          [this] { (session_->running() ? stop_ : run_)->trigger(); });
  connect(&session, &Session::progressed, this, [this](const JobProgress& progress) {
    progress_ = progress;
    refresh();
  });
  const auto takeFocus = [this] {
    refresh();
    if (isVisible()) setFocus();
  };
  connect(&session, &Session::scanned, this, takeFocus);
  connect(&session, &Session::runningChanged, this, [takeFocus](bool running) {
    if (running) takeFocus();
  });
}

void RunControls::refresh() {
  const Page& page = pages_->current();
  const bool running = session_->running();
  run_->setEnabled(session_->canRun() && page.showsSettings());
  stop_->setEnabled(running);
  button_->setEnabled(run_->isEnabled() || running);
  button_->setText(running ? "Stop" : "Run");
  button_->setToolTip(running ? "Stop, and keep what was measured (Esc)" : "Run (F5)");
  bar_->setValue(running ? qRound(progress_.fraction * bar_->maximum()) : 0);
  status_->setText(status());
}

QString RunControls::status() const {
  const Page& page = pages_->current();
  if (const Page* running = session_->runningPage())
    return (running == &page ? "" : running->info().name + ": ") + qtText(progress_.text);
  if (session_->loading()) return "Reading the image";
  if (session_->scanning()) return "Looking for devices";
  return page.status().isEmpty() && !session_->canRun() ? "No OpenCL device" : page.status();
}

}  // namespace clferry
