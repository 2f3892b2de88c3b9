#include "ui/widgets/reports/table_view.hpp"

#include <QEvent>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <numeric>
#include <set>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

using report::Content;

constexpr int cellPadding = 6;

QColor inkOf(report::Tone tone, const QPalette& palette) {
  const QColor plain = palette.color(QPalette::Text);
  return std::array{plain, mutedText(palette), gainText(palette), alarmText(palette), plain}.at(
      static_cast<std::size_t>(tone));
}

void paintPieces(QPainter& painter, QRect bar, std::span<const report::BarPiece> pieces) {
  double before = 0;
  for (const auto& [length, colour] : pieces) {
    const int left = qRound(bar.width() * before);
    before += length;
    painter.fillRect(bar.x() + left, bar.y(), qRound(bar.width() * before) - left, bar.height(),
                     caseColour(colour));
  }
}

}  // namespace

/// The chosen row is tinted, since the usual solid selection would hide the bars.
class TableView::Painter final : public QStyledItemDelegate {
 public:
  explicit Painter(TableView& view) : QStyledItemDelegate(&view), view_(&view) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QPalette palette = option.palette;
    palette.setCurrentColorGroup(QPalette::Active);
    const report::Cell* cell = view_->model_->cellAt(index);
    const bool title = view_->model_->lines().at(static_cast<std::size_t>(index.row())).isTitle;
    const QColor text = palette.color(QPalette::Text);
    const QColor ink = cell == nullptr ? text : inkOf(cell->tone, palette);
    QColor ground = blend(text, palette.color(QPalette::Base), title ? 0.06F : 0);
    if (option.state.testFlag(QStyle::State_Selected))
      ground = blend(accentText(palette), ground, view_->hasFocus() ? 0.25F : 0.14F);

    painter->save();
    painter->fillRect(option.rect, ground);
    const QRect inside = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    const int figure = view_->textWidths_.at(static_cast<std::size_t>(index.column()));
    const int above = (inside.height() - option.fontMetrics.height()) / 2 + 2;
    QRect bar = inside.adjusted(cellPadding, above, -figure - cellPadding, -above);
    if (cell != nullptr && cell->bar && bar.width() >= 2 * cellPadding) {
      if (contentOf(index) == Content::share) painter->fillRect(bar, blend(text, ground, 0.1F));
      bar.setWidth(std::max(2, qRound(bar.width() * std::min(*cell->bar, 1.0))));
      const QColor usual = cell->colour ? caseColour(*cell->colour) : blend(text, ground, 0.3F);
      painter->fillRect(bar, cell->tone == report::Tone::bad ? ink : usual);
    }
    if (cell != nullptr && bar.width() >= 2 * cellPadding) paintPieces(*painter, bar, cell->pieces);
    QFont font = option.font;
    if (cell != nullptr && contentOf(index) == Content::code)
      font.setFamilies(QFontDatabase::systemFont(QFontDatabase::FixedFont).families());
    font.setBold(title);
    painter->setFont(font);
    painter->setPen(ink);
    const QString words = index.data().toString();
    const auto alignment = index.data(Qt::TextAlignmentRole).value<Qt::Alignment>();
    const int flags = static_cast<int>(alignment | Qt::AlignVCenter);
    if (contentOf(index) == Content::sentence) {
      painter->drawText(inside, flags | Qt::TextWordWrap, words);
    } else {
      painter->drawText(inside, flags,
                        QFontMetrics(font).elidedText(words, Qt::ElideRight, inside.width()));
    }
    painter->restore();
  }

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    const QFontMetrics& metrics = option.fontMetrics;
    const QString words = index.data().toString();
    if (contentOf(index) != Content::sentence)
      return {metrics.horizontalAdvance(words) + 2 * cellPadding, metrics.height() + 6};
    const QRect room(0, 0, view_->columnWidth(index.column()) - 2 * cellPadding, 0);
    return metrics.boundingRect(room, Qt::TextWordWrap, words).size() +
           QSize(2 * cellPadding, metrics.height() * 2 / 3);
  }

 private:
  [[nodiscard]] Content contentOf(const QModelIndex& index) const {
    return view_->model_->columns().at(static_cast<std::size_t>(index.column())).content;
  }

  const TableView* view_;
};

TableView::TableView(const QString& objectName, const QString& title)
    : model_(new TableModel(this)) {
  setObjectName(objectName);
  setAccessibleName(title);
  setModel(model_);
  setItemDelegate(new Painter(*this));
  setRootIsDecorated(false);
  setAutoScroll(false);
  setVerticalScrollMode(ScrollPerPixel);
  header()->setSectionsMovable(false);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(QHeaderView::Fixed);
  connect(model_, &TableModel::modelReset, this, [this] {
    textWidths_.assign(model_->columns().size(), 0);
    setUniformRowHeights(
        std::ranges::count(model_->columns(), Content::sentence, &report::Column::content) == 0);
    for (int row = 0; const TableModel::Line& line : model_->lines())
      setFirstColumnSpanned(row++, {}, !line.row);
  });
}

void TableView::showTable(report::Table table) {
  const QScopedValueRollback updating(updating_, true);
  const std::optional before = chosen();
  const int scrolled = verticalScrollBar()->value();
  model_->setTable(std::move(table));
  measureText();
  if (before) choose(*before);
  verticalScrollBar()->setValue(scrolled);
}

std::optional<std::size_t> TableView::chosen() const { return model_->subjectAt(currentIndex()); }

void TableView::choose(std::size_t subject) {
  const QScopedValueRollback updating(updating_, true);
  if (chosen() != subject) setCurrentIndex(model_->indexOf(subject));
}

void TableView::mark(std::span<const std::size_t> subjects) {
  QItemSelection rows;
  for (const std::size_t subject : subjects) {
    const QModelIndex row = model_->indexOf(subject);
    rows.select(row, row);
    scrollTo(row);
  }
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  scrollTo(currentIndex());
}

void TableView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTreeView::currentChanged(current, previous);
  const std::optional subject = model_->subjectAt(current);
  if (updating_ || !subject || current.row() == previous.row()) return;
  scrollTo(current);
  Q_EMIT subjectChosen(*subject);
}

void TableView::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  shareWidth();
}

void TableView::changeEvent(QEvent* event) {
  QTreeView::changeEvent(event);
  if (event->type() != QEvent::FontChange) return;
  std::ranges::fill(textWidths_, 0);
  measureText();
}

void TableView::measureText() {
  for (std::size_t column = 0; column < textWidths_.size(); ++column) {
    // Digits are equally wide, so a thousand rows have only a few shapes to measure.
    std::set<std::string> shapes;
    for (const TableModel::Line& line : model_->lines()) {
      std::string shape = line.row ? line.row->cells[column].text : "";
      std::ranges::replace_if(shape, [](char each) { return each >= '1' && each <= '9'; }, '0');
      shapes.insert(std::move(shape));
    }
    for (const std::string& shape : shapes) {
      textWidths_[column] =
          std::max(textWidths_[column], fontMetrics().horizontalAdvance(qtText(shape)) + 2);
    }
  }
  shareWidth();
}

void TableView::shareWidth() {
  const std::vector<report::Column>& columns = model_->columns();
  if (textWidths_.size() != columns.size()) return;  // Qt resizes the view in mid-reset.
  const int letter = fontMetrics().averageCharWidth();
  std::vector<int> widths;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const int most = columns[i].content == Content::note ? 0 : 24 * letter;
    const int text = columns[i].hasFigures() ? textWidths_[i] : std::min(textWidths_[i], most);
    widths.push_back(
        std::max(text + 2 * cellPadding, header()->sectionSizeHint(static_cast<int>(i))));
  }

  int spare = viewport()->width() - std::reduce(widths.begin(), widths.end());
  for (std::size_t i = 0; i < columns.size() && spare < 0; ++i) {
    if (columns[i].content != Content::name) continue;
    const int least = std::max(12 * letter, header()->sectionSizeHint(static_cast<int>(i)));
    const int less = std::clamp(widths[i] - least, 0, -spare);
    widths[i] -= less;
    spare += less;
  }
  const auto widen = [&](Content content, int beyondText) {
    auto left = static_cast<int>(std::ranges::count(columns, content, &report::Column::content));
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (columns[i].content != content) continue;
      const int wanted = textWidths_[i] + 2 * cellPadding + beyondText;
      const int more =
          std::max(0, std::min(wanted - widths[i], spare / (columns[i].hasBars() ? left-- : 1)));
      widths[i] += more;
      spare -= more;
    }
  };
  widen(Content::name, 0);
  widen(Content::time, 10 * letter);
  widen(Content::share, 7 * letter);
  widen(Content::code, 30 * letter);
  widen(Content::note, 0);
  widen(Content::share, 16 * letter);
  widen(Content::time, 30 * letter);
  for (const Content content : {Content::code, Content::sentence, Content::note, Content::name})
    widen(content, spare);

  bool changed = false;
  for (int column = 0; const int width : widths) {
    changed = changed || columnWidth(column) != width;
    setColumnWidth(column++, width);
  }
  if (changed && !uniformRowHeights()) scheduleDelayedItemsLayout();
}

}  // namespace clferry
