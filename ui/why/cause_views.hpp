#pragma once

#include "core/user_kernel/description/signature.hpp"
#include "core/user_kernel/why/counting.hpp"
#include "ui/why/drawing.hpp"

namespace clferry {

class DocumentView;

/// A kernel's causes in words, and the picture of the chosen line. A page places the two views.
class CauseViews : public QObject {
  Q_OBJECT

 public:
  explicit CauseViews(QObject* parent);

  /// It draws the first cause that has a picture.
  void showCounts(user::Counted counted);
  /// In place of any counts.
  void showMessage(const std::string& text);
  /// Draws the line's costliest access, if it has any.
  void showLine(const user::SourceLine& line);
  /// The causes, to stand beside their lines.
  [[nodiscard]] std::vector<user::Diagnostic> remarks() const;

  [[nodiscard]] DocumentView& words() const { return *words_; }
  [[nodiscard]] DrawingView& picture() const { return *picture_; }

 Q_SIGNALS:
  /// By the user.
  void lineChosen(const clferry::user::SourceLine& line);

 private:
  void showCause(std::size_t place);
  /// Of the line, or else of the whole kernel.
  void showCostliest(const std::optional<user::SourceLine>& line);

  DocumentView* words_;
  DrawingView* picture_;
  user::Counted counted_;
  std::optional<user::SourceLine> drawn_;
};

}  // namespace clferry
