#include "ui/window/page_stack.hpp"

#include <QFileInfo>
#include <map>

#include "core/images/image_file.hpp"
#include "core/storage/run_file.hpp"

namespace clferry {

PageStack::PageStack(Session& session) : session_(&session) {
  connect(&session.tasks(), &TaskQueue::saved, this,
          [this](const QString& news) { current().setStatus(news); });
  connect(&session, &Session::pageWanted, this, [this](const QString& name) {
    for (Page* page : all()) {
      if (page->info().name == name) setCurrentWidget(page);
    }
  });
  connect(&session, &Session::openingWanted, this,
          [this](const QString& path) { openFiles({path}); });
}

int PageStack::indexFor(const QString& path) const {
  for (int index = 0; index < count(); ++index) {
    if (page(index).opens(path)) return index;
  }
  return 0;
}

void PageStack::openDropped(const QList<QUrl>& urls) {
  QString image;
  QStringList others;
  for (const QUrl& url : urls) {
    if (!url.isLocalFile()) continue;
    const QString path = url.toLocalFile();
    if (QFileInfo(path).isDir()) {
      const QStringList runs = current().opens(path) ? QStringList() : runFilesUnder(path);
      others.append(runs.isEmpty() && indexFor(path) > 0 ? QStringList{path} : runs);
      if (runs.isEmpty() && indexFor(path) == 0) image = path;
    } else if (hasImageEnding(path) || hasRawEnding(path)) {
      image = path;
    } else {
      others.append(path);
    }
  }
  if (!image.isEmpty()) {
    if (!current().info().usesFrame) setCurrentIndex(0);
    session_->frame().openImage(image);
  } else if (others.isEmpty()) {
    session_->tasks().report(
        "that holds no run or image on this computer; drop .jsonl files, or their folder");
  }
  others.sort();
  openFiles(others);
}

void PageStack::openFiles(const QStringList& paths) {
  std::map<int, QStringList> pathsByPage;
  for (const QString& path : paths) pathsByPage[indexFor(path)].append(path);
  for (const auto& [index, own] : pathsByPage) {
    setCurrentIndex(index);
    page(index).openFiles(own);
  }
}

}  // namespace clferry
