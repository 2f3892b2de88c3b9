#include "ui/widgets/source_editor.hpp"

#include <QPainter>
#include <QRegularExpression>
#include <QTextBlock>
#include <QToolTip>

#include "core/user_kernel/description/includes.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

/// What is said of each marked line, by its number from 0.
std::map<int, QString> remarksOf(const QPlainTextEdit& editor) {
  std::map<int, QString> remarks;
  for (const QTextEdit::ExtraSelection& each : editor.extraSelections())
    remarks.emplace(each.cursor.blockNumber(), each.format.toolTip());
  return remarks;
}

}  // namespace

SourceEditor::SourceEditor() : gutter_(new QWidget(this)) {
  setObjectName("source");
  setAccessibleName("Source");
  setReadOnly(false);
  setTextInteractionFlags(Qt::TextEditorInteraction);
  setAccessibleDescription("Tab indents, and Ctrl+Tab leaves the editor");
  setTabChangesFocus(false);
  setAcceptDrops(false);  // A dropped file is for the window to open.
  setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
  scaleFont(*this, 0.92);
  whenever(*gutter_, QEvent::Paint, [this] { paintGutter(); });
  for (QWidget* part : {gutter_, viewport()}) {
    giveTips(*part, [this](QPoint at) {
      const QString remark = remarksOf(*this)[cursorForPosition(at).blockNumber()];
      return remark.isEmpty() ? remark : asRichText(remark.toStdString());
    });
  }
  connect(this, &QPlainTextEdit::blockCountChanged, this, &SourceEditor::fitGutter);
  connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
}

void SourceEditor::mark(std::span<const user::Diagnostic> diagnostics, const QString& fileName) {
  QList<QTextEdit::ExtraSelection> marks;
  bool moved = false;
  for (const user::Diagnostic& each : diagnostics) {
    const QTextBlock line = document()->findBlockByNumber(static_cast<int>(each.line) - 1);
    if (each.file != user::nameInLog(fileName.toStdString()) || !line.isValid()) continue;
    QTextEdit::ExtraSelection& added = marks.emplace_back();
    added.cursor = QTextCursor(line);
    added.cursor.setPosition(line.position() +
                             std::clamp(static_cast<int>(each.column) - 1, 0, line.length() - 1));
    added.format.setProperty(QTextFormat::FullWidthSelection, true);
    // It is translucent, so that it suits the other colours too if they are chosen later.
    QColor tint = each.error ? alarmText(palette()) : mutedText(palette());
    tint.setAlphaF(0.1F);
    added.format.setBackground(tint);
    added.format.setToolTip(qtText(each.text));
    if (each.error && !std::exchange(moved, true)) setTextCursor(added.cursor);
  }
  setExtraSelections(marks);
  // Its text may have been replaced with its signals blocked.
  fitGutter();
  gutter_->update();
}

// A remark stands at the right edge of its line, in the room that the code leaves.
void SourceEditor::paintEvent(QPaintEvent* event) {
  CodeView::paintEvent(event);
  QPainter painter(viewport());
  QFont plain = QToolTip::font();
  plain.setPointSizeF(font().pointSizeF());
  painter.setFont(plain);
  painter.setPen(alarmText(palette()));
  for (const auto& [number, remark] : remarksOf(*this)) {
    const QTextBlock line = document()->findBlockByNumber(number);
    QRectF room = blockBoundingGeometry(line).translated(contentOffset());
    room.setLeft(contentOffset().x() + fontMetrics().horizontalAdvance(line.text() + "   "));
    room.setRight(viewport()->width() - 4);
    painter.drawText(
        room, Qt::AlignRight,
        painter.fontMetrics().elidedText(remark, Qt::ElideRight, static_cast<int>(room.width())));
  }
}

void SourceEditor::resizeEvent(QResizeEvent* event) {
  CodeView::resizeEvent(event);
  fitGutter();
}

void SourceEditor::fitGutter() {
  const int width =
      fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 10;
  setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(contentsRect().x(), contentsRect().y(), width, viewport()->height());
}

void SourceEditor::paintGutter() {
  QPainter painter(gutter_);
  const std::map remarks = remarksOf(*this);
  for (QTextBlock line = firstVisibleBlock(); line.isValid(); line = line.next()) {
    const QRectF place = blockBoundingGeometry(line).translated(contentOffset());
    if (place.top() > gutter_->height()) break;
    painter.setPen(remarks.contains(line.blockNumber()) ? alarmText(palette())
                                                        : mutedText(palette()));
    painter.drawText(QRectF(0, place.top(), gutter_->width() - 5, place.height()), Qt::AlignRight,
                     QString::number(line.blockNumber() + 1));
  }
}

void SourceEditor::goToLine(std::size_t line) {
  const QTextBlock block = document()->findBlockByNumber(static_cast<int>(line) - 1);
  if (block.isValid()) setTextCursor(QTextCursor(block));
}

void SourceEditor::shiftLines(bool inwards) {
  const QString step = "  ";
  QTextCursor cursor = textCursor();
  if (inwards && !cursor.hasSelection()) return insertPlainText(step);
  const int last = document()
                       ->findBlock(std::max(cursor.selectionEnd() - 1, cursor.selectionStart()))
                       .blockNumber();
  cursor.beginEditBlock();
  for (QTextBlock line = document()->findBlock(cursor.selectionStart());
       line.isValid() && line.blockNumber() <= last; line = line.next()) {
    QTextCursor start(line);
    if (inwards) start.insertText(step);
    for (qsizetype i = 0;
         !inwards && i < step.size() && line.text().left(1).trimmed() != line.text().left(1); ++i)
      start.deleteChar();
  }
  cursor.endEditBlock();
}

// A new line starts as far in as the last.
void SourceEditor::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab) {
    const bool forwards = event->key() == Qt::Key_Tab;
    if (!event->modifiers().testFlag(Qt::ControlModifier)) return shiftLines(forwards);
    setTabChangesFocus(true);
    focusNextPrevChild(forwards);
    return setTabChangesFocus(false);
  }
  static const QRegularExpression indent(R"(^\s*)");
  const QString before = textCursor().block().text().left(textCursor().positionInBlock());
  CodeView::keyPressEvent(event);
  if (event->key() == Qt::Key_Return && event->modifiers() == Qt::NoModifier)
    insertPlainText(indent.match(before).captured());
}

}  // namespace clferry
