#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace clferry {

/// Shows code, given with `setPlainText`, to read and to copy. Its colours follow the
/// palette.
class CodeView : public QPlainTextEdit {
 public:
  /// C++ and OpenCL C, or Python and TOML.
  enum class Syntax : std::uint8_t { c, hashComments };

  CodeView();
  void setSyntax(Syntax syntax);
  [[nodiscard]] Syntax syntax() const { return syntax_; }

 private:
  QSyntaxHighlighter* highlighter_ = nullptr;
  Syntax syntax_ = Syntax::c;
};

}  // namespace clferry
