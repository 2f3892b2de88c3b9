#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <QWidget>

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

  /// A starter cannot be changed, so a name is asked for its copy.
  void save();
  void revert();

 Q_SIGNALS:
  /// Here, or by another program.
  void saved();
  void copiedTo(const QString& path);

 private:
  void showFile();
  void showTabs();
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
