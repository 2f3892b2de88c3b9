#pragma once

#include "core/user_kernel/description/signature.hpp"
#include "ui/widgets/code_view.hpp"

namespace clferry {

/// Code that can be edited, with its lines' numbers, and with errors beside their lines. Tab
/// indents, and Ctrl+Tab leaves it.
class SourceEditor : public CodeView {
 public:
  SourceEditor();

  /// Those of the file with that name. They follow their lines as the text changes. The cursor goes
  /// to the first error.
  void mark(std::span<const user::Diagnostic> diagnostics, const QString& fileName);
  /// From 1.
  void goToLine(std::size_t line);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void fitGutter();
  void paintGutter();
  void shiftLines(bool inwards);

  QWidget* gutter_;
};

}  // namespace clferry
