#pragma once

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/code_view.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

/// Another source than the one in the editor, under its caption and the button that takes it.
inline QWidget* sourceBeside(CodeView* code, const QString& objectName, const QString& caption,
                             QToolButton* take) {
  code->setObjectName(objectName);
  code->setAccessibleName(caption);
  scaleFont(*code, 0.85);
  return paneOf(stacked({sideBySide({{new QLabel(caption), 1}, take}), {code, 1}}, 2));
}

}  // namespace clferry
