#pragma once

#include <QStackedWidget>
#include <QUrl>

#include "ui/session/page.hpp"

namespace clferry {

/// The pages, of which one is on show.
class PageStack : public QStackedWidget {
 public:
  explicit PageStack(Session& session);

  [[nodiscard]] Page& page(int index) const { return *qobject_cast<Page*>(widget(index)); }
  [[nodiscard]] Page& current() const { return page(currentIndex()); }
  [[nodiscard]] QList<Page*> all() const { return findChildren<Page*>(); }

  /// Each goes to the page that knows its ending, or else to the first, and that page is shown.
  void openFiles(const QStringList& paths);
  /// The same, but an image becomes the frame, and a folder stands for the run files under it,
  /// or for a class's hand-ins.
  void openDropped(const QList<QUrl>& urls);

 private:
  [[nodiscard]] int indexFor(const QString& path) const;

  Session* session_;
};

}  // namespace clferry
