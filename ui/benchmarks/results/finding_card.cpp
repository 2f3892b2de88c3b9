#include "ui/benchmarks/results/finding_card.hpp"

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QTextDocument>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

constexpr int cardGap = 4;

QString markupOf(const Finding& finding, const QPalette& palette) {
  const auto safe = [](const std::string& text) { return qtText(text).toHtmlEscaped(); };
  QString markup =
      QString(
          "<table width=100% cellspacing=0><tr><td style='font-size:large; font-weight:600'>%1</td>"
          "<td align=right style='white-space:nowrap; color:%2'><u>Show its rows</u></td></tr>"
          "</table><p style='margin:2 0'>%3</p><table cellspacing=0>")
          .arg(safe(finding.headline), accentText(palette).name(), safe(finding.text));
  for (const auto& [label, text] : {std::pair("Why", finding.cause), {"Next", finding.next}}) {
    if (text.empty()) continue;
    markup += QString("<tr><td style='color:%1; padding-right:10px'>%2</td><td>%3</td></tr>")
                  .arg(mutedText(palette).name(), label, safe(text));
  }
  return markup + "</table>";
}

}  // namespace

FindingCard::FindingCard(QAbstractItemView& list, const std::vector<Finding>& findings)
    : QStyledItemDelegate(&list), list_(&list), findings_(&findings) {}

void FindingCard::layOut(QTextDocument& card, const QModelIndex& index) const {
  card.setDefaultFont(list_->font());
  card.setDocumentMargin(9);
  card.setTextWidth(list_->viewport()->width() - 2 * cardGap);
  if (const auto row = static_cast<std::size_t>(index.row()); row < findings_->size()) {
    card.setHtml(markupOf(findings_->at(row), list_->palette()));
  } else {
    card.setPlainText(index.data().toString());
  }
}

QSize FindingCard::sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const {
  QTextDocument card;
  layOut(card, index);
  return card.size().toSize() + QSize(0, cardGap);
}

void FindingCard::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
  QTextDocument card;
  layOut(card, index);
  const QPalette& palette = option.palette;
  const bool chosen = option.state.testFlag(QStyle::State_Selected);
  const QRectF place = option.rect.adjusted(cardGap, cardGap, -cardGap, 0);
  painter->save();
  painter->setRenderHint(QPainter::Antialiasing);
  painter->setPen(chosen ? QPen(accentText(palette)) : Qt::NoPen);
  painter->setBrush(blend(chosen ? accentText(palette) : palette.color(QPalette::Text),
                          palette.color(QPalette::Base), 0.06F));
  painter->drawRoundedRect(place.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
  painter->translate(place.topLeft());
  QAbstractTextDocumentLayout::PaintContext context;
  context.palette = palette;
  card.documentLayout()->draw(painter, context);
  painter->restore();
}

}  // namespace clferry
