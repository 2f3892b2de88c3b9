#include "ui/widgets/code_view.hpp"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ui/widgets/appearance.hpp"

namespace clferry {
namespace {

class CodeHighlighter final : public QSyntaxHighlighter {
 public:
  explicit CodeHighlighter(QPlainTextEdit* view)
      : QSyntaxHighlighter(view->document()), view_(view) {}

 protected:
  // One pass from the left, so a keyword in a comment or a `//` in a string is left alone.
  void highlightBlock(const QString& line) override {
    static const QRegularExpression token(
        R"re((?<comment>//.*|/\*.*?\*/)|(?<text>"(?:\\.|[^"\\])*")|(?<keyword>^\s*#\w+|\b(?:)re"
        "auto|bool|break|case|catch|char|class|const|constant|constexpr|continue|default|delete|"
        "do|double|else|enum|explicit|false|final|float|for|global|if|inline|int|kernel|local|"
        "namespace|nullptr|override|private|public|read_only|restrict|return|sizeof|static|"
        "static_cast|struct|switch|template|this|throw|true|try|unsigned|using|void|while|"
        R"re(write_only|(?:u?(?:char|short|int|long)|float|half)\d*)\b))re");
    const QPalette& palette = view_->palette();
    for (const QRegularExpressionMatch& match : token.globalMatch(line)) {
      QColor colour = mutedText(palette);
      if (match.hasCaptured("text")) colour = gainText(palette);
      if (match.hasCaptured("keyword")) colour = accentText(palette);
      setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                colour);
    }
  }

 private:
  QPlainTextEdit* view_;
};

}  // namespace

CodeView::CodeView() {
  setObjectName("code");
  setAccessibleName("Code");
  setReadOnly(true);
  setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
  setTabChangesFocus(true);
  setLineWrapMode(NoWrap);
  QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
  fixed.setStyleHint(QFont::Monospace);
  setFont(fixed);
  highlighter_ = new CodeHighlighter(this);
}

void CodeView::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && highlighter_ != nullptr)
    highlighter_->rehighlight();
}

}  // namespace clferry
