#pragma once

#include <QMenu>
#include <QWidget>

#include "ui/session/session.hpp"

namespace clferry {

/// How a page appears in the window, and which of the shared fields it uses.
struct PageInfo {
  QString name;
  QString shortcut;
  QString icon;           ///< The outline, as the data of an SVG path in a square of 24.
  QString manual;         ///< The page of docs/ that Help opens.
  QStringList endings{};  ///< Of the dropped files that it opens.
  bool usesDevice = true;
  bool usesFrame = true;
  bool usesSeveralDevices = false;
  bool presentsSettings = false;  ///< Otherwise they are hidden from an audience.
};

/// One job of the window, with an entry in the side bar. The widget itself is what stands to the
/// right of the settings; it lives as long as the window, so it keeps its state while it is hidden.
class Page : public QWidget {
  Q_OBJECT

 public:
  /// The menus of the window that a page adds to while it is on show.
  enum class Menu : std::uint8_t { file, run, view };

  Page(Session& session, PageInfo info) : session_(&session), info_(std::move(info)) {}

  /// What the run button does. It measures through `Session::run`.
  virtual void run() = 0;
  /// By its ending, unless a page must look closer.
  [[nodiscard]] virtual bool opens(const QString& path) const;
  virtual void openFiles(const QStringList& /*paths*/) {}
  /// What a presenter's clicker does: 1 goes on and -1 goes back, by default through the tabs.
  virtual void step(int by);
  /// As the window closes.
  virtual void saveSettings() const {}

  /// The page's own fields, which the window places between the shared ones and the run button.
  [[nodiscard]] virtual QWidget* settings() const = 0;
  /// Without them, the page has their room, and cannot be run.
  [[nodiscard]] virtual bool showsSettings() const { return true; }
  /// What the window places above both the settings and the page, if anything.
  [[nodiscard]] virtual QWidget* header() const { return nullptr; }

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] const PageInfo& info() const { return info_; }
  /// Holds the page's actions for that menu, and is never shown itself.
  [[nodiscard]] QMenu& menu(Menu which) const {
    return *menus_.at(static_cast<std::size_t>(which));
  }
  /// The line under the run button, while nothing is measured.
  [[nodiscard]] const QString& status() const { return status_; }
  void setStatus(const QString& status);

 Q_SIGNALS:
  /// Of `status` or `showsSettings`.
  void changed();
  /// For the run button if the settings show, and else for the page.
  void focusWanted();

 private:
  Session* session_;
  PageInfo info_;
  QString status_;
  std::array<QMenu*, 3> menus_{new QMenu(this), new QMenu(this), new QMenu(this)};
};

}  // namespace clferry
