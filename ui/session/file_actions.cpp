#include "ui/session/file_actions.hpp"

namespace clferry {
namespace {

void listRecent(QMenu& list, QWidget* window, const KeptFiles& kept, const UsePaths& open) {
  constexpr qsizetype mostListed = 20;
  const QFileInfoList files = kept.all();
  list.clear();
  for (const QFileInfo& file : files.mid(0, mostListed)) {
    list.addAction(asMenuText(kept.describe(file).toStdString()),
                   [open, file] { open({file.filePath()}); });
  }
  if (files.isEmpty()) list.addAction(QString("No %1s yet").arg(kept.noun))->setEnabled(false);
  if (files.size() <= mostListed) return;
  list.addSeparator();
  list.addAction("&Older Ones…",
                 [=] { askToOpenIn(kept.folder().path(), window, "Open an Older One", open); });
}

UsePath saverOf(TaskQueue& tasks, const QString& fileName, const PrepareFile& prepare) {
  return [=, &tasks](const QString& path) {
    tasks.attempt([&] { tasks.save(path, kindByEnding(fileName), prepare()); });
  };
}

}  // namespace

void askAndSave(QWidget* window, TaskQueue& tasks, const QString& title, const QString& fileName,
                const PrepareFile& prepare) {
  askToSave(window, title, fileName, saverOf(tasks, fileName, prepare));
}

FileActions::FileActions(Page& page, std::function<bool()> enabled, std::function<QString()> stem)
    : QActionGroup(&page), page_(&page), enabled_(std::move(enabled)), stem_(std::move(stem)) {
  connect(&page.session(), &Session::runningChanged, this, &FileActions::update);
  update();
}

QAction* FileActions::add(const QString& text, const QKeySequence& keys,
                          const std::function<void()>& act) {
  return addAction(page_->menu(Page::Menu::file).addAction(text, keys, this, act));
}

QAction* FileActions::addOpening(const QString& text, const QKeySequence& keys,
                                 const QString& recent, const KeptFiles& kept, Pick pick,
                                 const UsePaths& open) {
  const QString filter =
      QString("clferry %1s (*.%2);;All files (*)").arg(kept.noun, QFileInfo(kept.ending).suffix());
  QAction* ask = add(text + "…", keys, [=, this] {
    askToOpen(page_->window(), QString(text).remove('&'), filter, pick, open);
  });
  QMenu* list = page_->menu(Page::Menu::file).addMenu(recent);
  connect(list, &QMenu::aboutToShow, this,
          [=, this] { listRecent(*list, page_->window(), kept, open); });
  addAction(list->menuAction());
  return ask;
}

QAction* FileActions::addSaving(const QString& text, const QKeySequence& keys,
                                const QString& fileName, const PrepareFile& prepare) {
  return addSavingAs(text, keys, fileName, saverOf(page_->session().tasks(), fileName, prepare));
}

QAction* FileActions::addSavingAs(const QString& text, const QKeySequence& keys,
                                  const QString& fileName, const UsePath& save) {
  // A kernel that another program saves runs again, even while the dialog is open.
  const auto attempt = [this, save](const QString& path) {
    page_->session().tasks().attempt([&] {
      if (!enabled_()) throw InputError("what was to be saved is no longer on show; save it again");
      save(path);
    });
  };
  return add(text + "…", keys, [=, this] {
    askToSave(page_->window(), QString(text).remove('&'), QString(fileName).replace('*', stem_()),
              attempt);
  });
}

}  // namespace clferry
