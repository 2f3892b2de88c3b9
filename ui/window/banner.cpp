#include "ui/window/banner.hpp"

#include <QKeyEvent>

#include "ui/doctor/doctor_dialog.hpp"
#include "ui/session/session.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

Banner::Banner(QWidget& window, Session& session)
    : text_(plainLabel("bannerText")),
      doctor_(pushButton("openDoctor", "Doctor…",
                         "Check each OpenCL driver, and show the steps that mend it",
                         [&window] { showDoctor(&window); })),
      retry_(pushButton("lookAgain", "Look Again", {}, [&session] { session.scanDevices(); })) {
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  text_->setMinimumWidth(1);  // A long path must not widen the window.
  setLayout(sideBySide(
      {{text_, 1}, doctor_, retry_, pushButton({}, "Dismiss", "Esc", [this] { dismiss(); })}));
  layout()->setContentsMargins(14, 6, 6, 6);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  connect(&session, &Session::scanStarted, this, [this] {
    if (!doctor_->isHidden()) dismiss();
  });
  connect(&session, &Session::scanned, this, [this, &session] { tellOf(session.inventory()); });
  connect(&session.tasks(), &TaskQueue::problem, this, &Banner::tell);
  connect(&session.tasks(), &TaskQueue::problemsOutdated, this, &Banner::dismiss);
  window.installEventFilter(this);
  dismiss();
}

void Banner::tell(const QString& message) {
  constexpr qsizetype mostMessages = 3;
  messages_.removeAll(message);
  messages_.append(message);
  if (messages_.size() > mostMessages) messages_.removeFirst();
  text_->setText(messages_.join('\n'));
  show();
}

void Banner::tellOf(const Inventory& inventory) {
  doctor_->setVisible(inventory.devices.empty() || !inventory.problems.empty());
  if (inventory.devices.empty()) {
    retry_->show();
    return tell(asSentence(noDeviceAdvice(inventory)));
  }
  for (const std::string& problem : inventory.problems) tell(asSentence(problem));
}

void Banner::dismiss() {
  messages_.clear();
  text_->clear();
  doctor_->hide();
  retry_->hide();
  hide();
}

bool Banner::eventFilter(QObject*, QEvent* event) {
  const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  if (key == nullptr || key->key() != Qt::Key_Escape || isHidden()) return false;
  dismiss();
  return true;
}

void Banner::paintEvent(QPaintEvent*) { paintWarningGround(*this); }

}  // namespace clferry
