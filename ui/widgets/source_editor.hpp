#pragma once

#include "core/description/signature.hpp"
#include "ui/widgets/code_view.hpp"

namespace clferry {

/// Code that can be edited, with its lines' numbers, and with errors beside their lines.
class SourceEditor : public CodeView {
 public:
  SourceEditor();

  /// Those of the file with that name. They follow their lines as the text changes. The cursor goes
  /// to the first error.
  void mark(std::span<const user::Diagnostic> diagnostics, const QString& fileName);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void fitGutter();
  void paintGutter();

  QWidget* gutter_;
};

}  // namespace clferry
