#include "ui/banner.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>

#include "ui/appearance.hpp"
#include "ui/labels.hpp"

namespace clferry {

Banner::Banner() : text_(plainLabel("bannerText")), retry_(new QPushButton("Look again")) {
  text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* close = new QPushButton("Dismiss");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(14, 6, 6, 6);
  layout->addWidget(text_, 1);
  layout->addWidget(retry_);
  layout->addWidget(close);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  connect(close, &QPushButton::clicked, this, &Banner::dismiss);
  connect(retry_, &QPushButton::clicked, this, &Banner::dismiss);
  connect(retry_, &QPushButton::clicked, this, &Banner::retryAsked);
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

void Banner::tellAndOfferRetry(const QString& message) {
  retry_->show();
  tell(message);
}

void Banner::dismiss() {
  messages_.clear();
  text_->clear();
  retry_->hide();
  hide();
}

void Banner::paintEvent(QPaintEvent*) {
  const QColor amber(0xe69f00);
  QPainter painter(this);
  painter.fillRect(rect(), blend(amber, palette().color(QPalette::Base), 0.2F));
  painter.fillRect(0, 0, 4, height(), amber);
}

}  // namespace clferry
