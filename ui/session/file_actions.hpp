#pragma once

#include <QActionGroup>

#include "ui/session/history.hpp"
#include "ui/session/page.hpp"
#include "ui/widgets/file_dialogs.hpp"

namespace clferry {

/// Takes what is needed from the window, and gives what writes it on the other thread.
using PrepareFile = std::function<TaskQueue::Write()>;

/// Asks for a name, and saves a file of the kind that the ending of `fileName` promises.
void askAndSave(QWidget* window, TaskQueue& tasks, const QString& title, const QString& fileName,
                const PrepareFile& prepare);

/// Entries of a page's File menu, which are enabled together.
class FileActions : public QActionGroup {
 public:
  /// `stem` gives what stands for the `*` in the name of a file to save.
  FileActions(
      Page& page, std::function<bool()> enabled,
      std::function<QString()> stem = [] { return QString(); });

  /// Asks `enabled` again, as it does by itself when measuring begins or ends.
  void update() { setEnabled(enabled_()); }

  QAction* add(const QString& text, const QKeySequence& keys, const std::function<void()>& act);
  /// Gives the entry that asks for files. Under it, `recent` lists the newest of the kept ones.
  QAction* addOpening(const QString& text, const QKeySequence& keys, const QString& recent,
                      const KeptFiles& kept, Pick pick, const UsePaths& open);
  QAction* addSaving(const QString& text, const QKeySequence& keys, const QString& fileName,
                     const PrepareFile& prepare);
  /// The same, for what writes the file by itself.
  QAction* addSavingAs(const QString& text, const QKeySequence& keys, const QString& fileName,
                       const UsePath& save);

 private:
  Page* page_;
  std::function<bool()> enabled_;
  std::function<QString()> stem_;
};

}  // namespace clferry
