#pragma once

#include <QObject>

#include "core/user_kernel/why/why.hpp"

class QToolButton;

namespace clferry {

class CodeView;
class TableView;

/// The rewrites that were measured, and the chosen one's source. The page places the two views.
class WhatIfViews : public QObject {
  Q_OBJECT

 public:
  explicit WhatIfViews(QObject* parent);

  /// It may be null.
  void showWhy(std::shared_ptr<const user::Why> why);
  /// Null unless it gave the right result.
  [[nodiscard]] const user::WhatIf* chosen() const;

  [[nodiscard]] QWidget* list() const;
  [[nodiscard]] QWidget* source() const { return source_; }

 Q_SIGNALS:
  /// Of the chosen one.
  void takingWanted();

 private:
  void showSource();

  TableView* table_;
  CodeView* code_;
  QToolButton* take_;
  QWidget* source_;
  std::shared_ptr<const user::Why> why_;
};

}  // namespace clferry
