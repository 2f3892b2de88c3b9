#include "ui/lessons/lesson_editor.hpp"

#include <QFileInfo>

#include "ui/lessons/lesson_why.hpp"
#include "ui/lessons/steps.hpp"
#include "ui/widgets/source_editor.hpp"

namespace clferry {

QWidget* lessonEditor(LessonState& state) {
  auto* editor = new SourceEditor;
  QLabel* remark = plainLabel("kernelRemark");
  QPushButton* again = pushButton("startAgain", "Start Again");
  QBoxLayout* foot = sideBySide({{remark, 1}});
  foot->addWidget(again, 0, Qt::AlignTop);
  QWidget* pane = paneOf(
      stacked({{splitOf(Qt::Horizontal, editor, lessonWhy(state, *editor), 0.54), 1}, foot}));

  const auto kernel = [&state]() -> const std::optional<user::KernelFile>& {
    return state.sheet()->lesson.kernel;
  };
  const QString invitation = "Edit the kernel, and press Run.";
  QObject::connect(&state, &LessonState::opened, pane, [=, &state] {
    pane->setVisible(kernel().has_value());
    remark->setText(invitation);
    const QSignalBlocker quiet(editor);
    editor->mark({}, {});
    editor->setPlainText(state.kernelText());
  });
  QObject::connect(editor, &QPlainTextEdit::textChanged, pane,
                   [=, &state] { state.editKernel(editor->toPlainText()); });
  QObject::connect(again, &QPushButton::clicked, pane, [=] {
    editor->selectAll();
    editor->insertPlainText(user::textOf(kernel().value().sourcePath));
  });
  QObject::connect(&state, &LessonState::judged, pane, [=, &state] {
    if (!kernel()) return;
    const std::string& fault = state.kernelFault();
    remark->setText(fault.empty() ? invitation : asSentence(fault));
    editor->mark(
        user::diagnosticsIn("error: " + fault.substr(std::min(fault.find(": ") + 2, fault.size()))),
        QFileInfo(kernel().value().sourcePath).fileName());
  });
  return pane;
}

}  // namespace clferry
