#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

#include "core/user_kernel/counter/counts.hpp"
#include "ui/session/session.hpp"

class QTabBar;
class QToolButton;

namespace clferry {

class SourceEditor;

/// The chosen kernel's source and its description, to edit. It follows changes that other programs
/// make to them.
class SourcePane : public QWidget {
  Q_OBJECT

 public:
  explicit SourcePane(Session& session);

  /// Reads the chosen kernel's files. What is wrong with them comes out as the queue's `problem`.
  void reload();
  /// Turns to the source, if one of them is an error.
  void mark(std::vector<user::Diagnostic> diagnostics);
  void showLine(const user::SourceLine& line);
  /// Of each of its files, as the editor has them.
  [[nodiscard]] user::Edits texts() const;
  /// The description's own, while that cannot be read.
  [[nodiscard]] QString sourcePath() const { return paths_.value(0); }
  /// As edits, which are not saved.
  void replaceTexts(const user::Edits& texts);

  /// A starter cannot be changed, so a name is asked for its copy.
  void save();
  void revert();

 Q_SIGNALS:
  /// Here, or by another program.
  void saved();
  void copiedTo(const QString& path);
  /// By the cursor.
  void lineEntered(const clferry::user::SourceLine& line);

 private:
  void showFile();
  void showTabs();
  [[nodiscard]] std::string shownName() const;
  void copyStarter(const QString& path);
  void takeOutsideChange();

  Session* session_;
  QTabBar* tabs_;
  QToolButton* revert_;
  SourceEditor* editor_;
  QStringList paths_;
  std::map<QString, QString> onDisk_;
  std::vector<user::Diagnostic> diagnostics_;
  QFileSystemWatcher watcher_;
  QTimer settling_;
};

}  // namespace clferry
