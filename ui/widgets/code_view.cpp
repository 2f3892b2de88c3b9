#include "ui/widgets/code_view.hpp"

#include <QFontDatabase>
#include <QRegularExpression>
#include <QSyntaxHighlighter>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/events.hpp"

namespace clferry {
namespace {

QRegularExpression tokensOf(const QString& comment, const QString& keywords) {
  return QRegularExpression("(?<comment>" + comment +
                            R"re()|(?<text>"(?:\\.|[^"\\])*")|(?<keyword>)re" + keywords + ")");
}

class CodeHighlighter final : public QSyntaxHighlighter {
 public:
  explicit CodeHighlighter(CodeView* view) : QSyntaxHighlighter(view->document()), view_(view) {}

 protected:
  // One pass from the left, so a keyword in a comment or a `//` in a string is left alone.
  void highlightBlock(const QString& line) override {
    static const QRegularExpression inC = tokensOf(
        R"(//.*|/\*.*?(?:\*/|(?<open>$)))",
        R"(^\s*#\w+|\b(?:__)?(?:)"
        "auto|bool|break|case|catch|char|class|const|constant|constexpr|continue|default|delete|"
        "do|double|else|enum|explicit|false|final|float|for|global|if|image2d_t|inline|int|kernel|"
        "local|"
        "namespace|nullptr|override|private|public|read_only|restrict|return|sampler_t|sizeof|"
        "static|"
        "static_cast|struct|switch|template|this|throw|true|try|typedef|unsigned|using|void|while|"
        R"re(write_only|(?:u?(?:char|short|int|long)|float|half|double)\d*)\b)re");
    static const QRegularExpression withHashes = tokensOf(
        "#.*",
        R"(^\[.*\]|\b(?:class|def|else|for|if|import|in|not|or|return|while|with|true|false)\b)");
    // A comment that an earlier line left open is opened again.
    const QString opening = previousBlockState() == 1 ? "/* " : "";
    const QString text = opening + line;
    const QPalette& palette = view_->palette();
    setCurrentBlockState(0);
    for (const QRegularExpressionMatch& match :
         (view_->syntax() == CodeView::Syntax::c ? inC : withHashes).globalMatch(text)) {
      QColor colour = mutedText(palette);
      if (match.hasCaptured("text")) colour = gainText(palette);
      if (match.hasCaptured("keyword")) colour = accentText(palette);
      if (match.hasCaptured("open")) setCurrentBlockState(1);
      const qsizetype start = std::max<qsizetype>(match.capturedStart() - opening.size(), 0);
      setFormat(static_cast<int>(start),
                static_cast<int>(match.capturedEnd() - opening.size() - start), colour);
    }
  }

 private:
  CodeView* view_;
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
  whenever(*this, QEvent::PaletteChange, [this] { highlighter_->rehighlight(); });
}

void CodeView::setSyntax(Syntax syntax) {
  if (std::exchange(syntax_, syntax) != syntax) highlighter_->rehighlight();
}

}  // namespace clferry
