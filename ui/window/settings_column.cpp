#include "ui/window/settings_column.hpp"

#include <QApplication>

#include "ui/widgets/events.hpp"

namespace clferry {

SettingsColumn::SettingsColumn(Session& session)
    : devices_(&session.devices()),
      forms_(new QVBoxLayout(new QWidget)),
      device_(new QWidget),
      frame_(new QWidget),
      rule_(new QFrame) {
  setWidget(forms_->parentWidget());
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  devices_->addTo(*formOf(device_));
  session.frame().addTo(*formOf(frame_));
  rule_->setFrameShape(QFrame::HLine);
  rule_->setForegroundRole(QPalette::Mid);
  rule_->setFixedHeight(9);
  forms_->setContentsMargins(0, 0, 2, 0);
  for (QWidget* part : std::array<QWidget*, 3>{device_, frame_, rule_}) forms_->addWidget(part);
  forms_->addStretch(1);

  whenever(*this, QEvent::FontChange, [this] { fitToFont(); });
  connect(&session, &Session::runningChanged, this, &QWidget::setDisabled);
  // By itself, Qt scrolls only for a Tab from one field to the next.
  connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* field) {
    if (widget()->isAncestorOf(field) && QGuiApplication::mouseButtons() == Qt::NoButton)
      ensureWidgetVisible(field, 0, 8);
  });
}

void SettingsColumn::add(const Page& page) {
  forms_->insertWidget(forms_->count() - 1, page.settings());
  page.settings()->hide();
  fitToFont();
}

void SettingsColumn::showPage(const Page& page) {
  devices_->offerFurtherDevices(page.info().usesSeveralDevices);
  device_->setVisible(page.info().usesDevice);
  rule_->setVisible(page.info().usesDevice);
  frame_->setVisible(page.info().usesFrame);
  if (shown_ != nullptr) shown_->hide();
  shown_ = page.settings();
  shown_->show();
}

// The labels of all the forms are equally wide, so that the fields line up and stay still.
void SettingsColumn::fitToFont() {
  setFixedWidth(fontMetrics().horizontalAdvance("Experiment   Portable Computing Language") +
                2 * fontMetrics().height() - 4);
  for (const QFormLayout* form : findChildren<QFormLayout*>()) {
    for (int row = 0; row < form->rowCount(); ++row) {
      if (const QLayoutItem* label = form->itemAt(row, QFormLayout::LabelRole))
        label->widget()->setMinimumWidth(fontMetrics().horizontalAdvance("Experiment"));
    }
  }
}

}  // namespace clferry
