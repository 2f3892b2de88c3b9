#pragma once

#include <QPlainTextEdit>

class QSyntaxHighlighter;

namespace clferry {

/// Shows C++ or OpenCL C, given with `setPlainText`, to read and to copy. Its colours follow the
/// palette.
class CodeView : public QPlainTextEdit {
 public:
  CodeView();

 protected:
  void changeEvent(QEvent* event) override;

 private:
  QSyntaxHighlighter* highlighter_ = nullptr;
};

}  // namespace clferry
