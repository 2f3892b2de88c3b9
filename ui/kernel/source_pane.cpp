#include "ui/kernel/source_pane.hpp"

#include <QDir>

#include "core/storage/guard.hpp"
#include "core/storage/save_file.hpp"
#include "core/user_kernel/description/includes.hpp"
#include "ui/widgets/file_dialogs.hpp"
#include "ui/widgets/snug_tab_bar.hpp"
#include "ui/widgets/source_editor.hpp"

namespace clferry {
namespace {

void saveCopy(const QString& path, const QString& text) {
  saveOutput(path, FileKind::other, [&](QIODevice& out) { out.write(text.toUtf8()); });
}

}  // namespace

SourcePane::SourcePane(Session& session)
    : session_(&session),
      tabs_(new SnugTabBar),
      revert_(toolButton("revert", "Undo All", "Go back to the text that is saved",
                         [this] { revert(); })),
      editor_(new SourceEditor) {
  tabs_->setObjectName("sourceTabs");
  tabs_->setAccessibleName("The kernel's files");
  QToolButton* keep = toolButton("saveSource", "Save", "Ctrl+S", [this] { save(); });
  setLayout(stacked({sideBySide({tabs_, spareRoom(), revert_, keep}, 4), {editor_, 1}}, 0));

  connect(tabs_, &QTabBar::currentChanged, this, &SourcePane::showFile);
  connect(editor_, &QPlainTextEdit::textChanged, this, [this] {
    const QString path = paths_.value(tabs_->currentIndex());
    const QString text = editor_->toPlainText();
    const user::Edits& edits = session_->kernel().edits();
    if (path.isEmpty() || text == (edits.contains(path) ? edits.at(path) : onDisk_[path])) return;
    session_->kernel().edit(path, text == onDisk_[path] ? std::nullopt : std::optional(text));
    showTabs();
  });
  connect(editor_, &QPlainTextEdit::cursorPositionChanged, this, [this] {
    Q_EMIT lineEntered(
        {shownName(), static_cast<std::size_t>(editor_->textCursor().blockNumber() + 1)});
  });
  // An editor saves in several steps, between which the file may be missing.
  settling_.setSingleShot(true);
  settling_.setInterval(200);
  connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
  connect(&settling_, &QTimer::timeout, this, &SourcePane::takeOutsideChange);
}

void SourcePane::reload() {
  const KernelChoice& kernel = session_->kernel();
  const QString shown = paths_.value(tabs_->currentIndex());
  paths_.clear();
  onDisk_.clear();
  session_->tasks().attempt([&] {
    onDisk_[kernel.path()] = user::textOf(kernel.path());
    paths_ << kernel.path();
    const QString source = user::openKernelFile(kernel.path(), kernel.edits()).sourcePath;
    onDisk_[source] = user::textOf(source);
    if (source != kernel.path()) paths_.prepend(source);
  });
  if (!watcher_.files().isEmpty()) watcher_.removePaths(watcher_.files());
  if (!paths_.isEmpty() && !kernel.path().startsWith(':')) watcher_.addPaths(paths_);
  {
    const QSignalBlocker quiet(tabs_);
    while (tabs_->count() > 0) tabs_->removeTab(0);
    while (tabs_->count() < paths_.size()) tabs_->addTab({});
    tabs_->setCurrentIndex(static_cast<int>(std::max<qsizetype>(paths_.indexOf(shown), 0)));
  }
  diagnostics_.clear();
  showFile();
}

void SourcePane::showFile() {
  const QString path = paths_.value(tabs_->currentIndex());
  const user::Edits& edits = session_->kernel().edits();
  const QString text = edits.contains(path) ? edits.at(path) : onDisk_[path];
  const QSignalBlocker quiet(editor_);
  editor_->setSyntax(path.endsWith(".toml", Qt::CaseInsensitive) ? CodeView::Syntax::hashComments
                                                                 : CodeView::Syntax::c);
  if (text != editor_->toPlainText()) editor_->setPlainText(text);
  editor_->setEnabled(!path.isEmpty());
  editor_->mark(diagnostics_, QFileInfo(path).fileName());
  showTabs();
}

void SourcePane::showTabs() {
  const user::Edits& edits = session_->kernel().edits();
  for (int index = 0; index < paths_.size(); ++index) {
    const QString& path = paths_[index];
    tabs_->setTabText(index, asMenuText(QFileInfo(path).fileName().toStdString()) +
                                 (edits.contains(path) ? " •" : ""));
    tabs_->setTabToolTip(index,
                         path.startsWith(':') ? "A starter" : asRichText(path.toStdString()));
  }
  revert_->setEnabled(edits.contains(paths_.value(tabs_->currentIndex())));
}

void SourcePane::mark(std::vector<user::Diagnostic> diagnostics) {
  diagnostics_ = std::move(diagnostics);
  if (std::ranges::any_of(diagnostics_, &user::Diagnostic::error)) tabs_->setCurrentIndex(0);
  showFile();
}

std::string SourcePane::shownName() const {
  return user::nameInLog(QFileInfo(paths_.value(tabs_->currentIndex())).fileName().toStdString());
}

void SourcePane::showLine(const user::SourceLine& line) {
  tabs_->setCurrentIndex(0);
  if (line.file == shownName()) editor_->goToLine(line.line);
}

user::Edits SourcePane::texts() const {
  const user::Edits& edits = session_->kernel().edits();
  user::Edits all;
  for (const QString& path : paths_) all[path] = (edits.contains(path) ? edits : onDisk_).at(path);
  return all;
}

// The source comes last, so that the editor can undo its change.
void SourcePane::replaceTexts(const user::Edits& texts) {
  for (auto index = static_cast<int>(paths_.size()); index-- > 0;) {
    const auto wanted = texts.find(paths_[index]);
    if (wanted == texts.end() || wanted->second == this->texts().at(wanted->first)) continue;
    tabs_->setCurrentIndex(index);
    editor_->selectAll();
    editor_->insertPlainText(wanted->second);
    editor_->goToLine(1);
  }
}

// As an edit of its own, so that it can be undone.
void SourcePane::revert() {
  editor_->selectAll();
  editor_->insertPlainText(onDisk_[paths_.value(tabs_->currentIndex())]);
}

void SourcePane::save() {
  KernelChoice& kernel = session_->kernel();
  if (kernel.path().startsWith(':')) {
    return askToSave(
        window(), "Save Your Copy", QFileInfo(kernel.path()).fileName(),
        [this](const QString& path) { session_->tasks().attempt([&] { copyStarter(path); }); });
  }
  session_->tasks().attempt([&] {
    for (const QString& path : std::as_const(paths_)) {
      if (!kernel.edits().contains(path)) continue;
      saveFile(path, [&](QIODevice& out) { out.write(kernel.edits().at(path).toUtf8()); });
      kernel.edit(path, std::nullopt);
    }
    reload();
    Q_EMIT saved();
  });
}

// A description's source keeps its name, since the description names it.
void SourcePane::copyStarter(const QString& path) {
  KernelChoice& kernel = session_->kernel();
  const QString source = QFileInfo(path).dir().filePath(QFileInfo(paths_.front()).fileName());
  checkOutput(path, FileKind::other);
  if (paths_.size() > 1) saveCopy(source, user::textOf(paths_.front(), kernel.edits()));
  saveCopy(path, user::textOf(kernel.path(), kernel.edits()));
  for (const QString& each : std::as_const(paths_)) kernel.edit(each, std::nullopt);
  kernel.edit(path, std::nullopt);
  Q_EMIT copiedTo(path);
  Q_EMIT saved();
}

void SourcePane::takeOutsideChange() {
  const std::map before = onDisk_;
  reload();
  for (const QString& path : std::as_const(paths_)) {
    if (before.contains(path) && before.at(path) == onDisk_[path]) continue;
    if (!session_->kernel().edits().contains(path)) return Q_EMIT saved();
    session_->tasks().report(
        "another program changed '" + QFileInfo(path).fileName().toStdString() +
        "', and you have edits here; press Undo All to take its text, or Save to keep yours");
  }
}

}  // namespace clferry
