#include "ui/window/main_window.hpp"

#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>
#include <QScreen>
#include <QSettings>
#include <QShortcut>

#include "ui/advice/advice_page.hpp"
#include "ui/benchmarks/benchmarks_page.hpp"
#include "ui/kernel/kernel_page.hpp"
#include "ui/lessons/lessons_page.hpp"
#include "ui/program/program_page.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/focus_ring.hpp"
#include "ui/window/banner.hpp"
#include "ui/window/menu_bar.hpp"
#include "ui/window/settings_column.hpp"
#include "ui/window/side_bar.hpp"
#include "ui/window/tool_bar.hpp"

namespace clferry {

MainWindow::MainWindow(const QString& worker)
    : session_(worker),
      pages_(new PageStack(session_)),
      sideBar_(new SideBar),
      headers_(new QVBoxLayout),
      settings_(new SettingsColumn(session_)),
      controls_(new RunControls(session_, *pages_)),
      banner_(new Banner(*this, session_)),
      menus_(new MenuBar(this, session_, *controls_)),
      tools_(new ToolBar(session_, *controls_, menus_->helpAction())) {
  add(new BenchmarksPage(session_));
  add(new AdvicePage(session_));
  add(new ProgramPage(session_));
  add(new KernelPage(session_));
  add(new LessonsPage(session_));
  layOut();
  wire();
  setUpWindow();
  showPage();
  session_.scanDevices();
}

void MainWindow::add(Page* page) {
  pages_->addWidget(page);
  sideBar_->add(page->info());
  settings_->add(*page);
  menus_->add(page->info(), [this, page] { pages_->setCurrentWidget(page); });
  if (page->header() != nullptr) headers_->addWidget(page->header());
  connect(page, &Page::changed, this, &MainWindow::refresh);
  connect(page, &Page::windowTitleChanged, this, &MainWindow::refresh);
  connect(page, &Page::focusWanted, this, [this, page] {
    if (page == &pages_->current()) focusPage();
  });
}

void MainWindow::layOut() {
  QLayout* left = stacked({{settings_, 1}, controls_});
  QLayout* right = stacked({banner_, {pages_, 1}});
  headers_->setContentsMargins(9, 9, 9, 9);
  headers_->setSpacing(6);
  headers_->addLayout(sideBySide({left, {right, 1}}, 10), 1);
  setMenuBar(menus_);
  addToolBar(tools_);
  setCentralWidget(paneOf(sideBySide({sideBar_, {headers_, 1}}, 0)));
}

void MainWindow::wire() {
  connect(sideBar_, &SideBar::currentRowChanged, pages_, &PageStack::setCurrentIndex);
  connect(pages_, &PageStack::currentChanged, this, &MainWindow::showPage);
  connect(&session_, &Session::stateChanged, this, &MainWindow::refresh);
  connect(&session_.kernel(), &KernelChoice::adviceWanted, this, [this] { turnTo<AdvicePage>(); });
  connect(&session_.presentAction(), &QAction::toggled, this, &MainWindow::present);
  connect(&session_.tasks(), &TaskQueue::busyChanged, this,
          [this](bool busy) { setCursor(busy ? Qt::BusyCursor : Qt::ArrowCursor); });
  // The keys that presenters' clickers send. A field that is being typed in keeps its own.
  for (const auto& [keys, by] : {std::pair("PgDown; Right; Space", 1), {"PgUp; Left", -1}}) {
    auto* clicker = new QShortcut(QKeySequence(), this, this,
                                  [this, way = by] { pages_->current().step(way); });
    clicker->setKeys(QKeySequence::listFromString(keys));
    clicker->setEnabled(false);
    connect(&session_.presentAction(), &QAction::toggled, clicker, &QShortcut::setEnabled);
  }
}

void MainWindow::setUpWindow() {
  QGuiApplication::setWindowIcon(QIcon(":/icon.png"));
  QGuiApplication::setDesktopFileName("clferry");
  setAppearance(savedAppearance());
  ringTheFocusIn(*this);
  setAcceptDrops(true);
  resize(1280, 720);
  // A projector's screen has no room for a title bar as well.
  if (screen()->availableSize().height() < 768) setWindowState(Qt::WindowMaximized);
  restoreGeometry(QSettings().value("geometry").toByteArray());
}

void MainWindow::showPage() {
  sideBar_->setCurrentRow(pages_->currentIndex());
  settings_->showPage(pages_->current());
  menus_->showPage(pages_->current());
  tools_->showPage(pages_->current());
  for (const Page* page : pages_->all()) {
    if (page->header() != nullptr) page->header()->setVisible(page == &pages_->current());
  }
  refresh();
  if (!sideBar_->hasFocus()) focusPage();
}

void MainWindow::refresh() {
  const Page& page = pages_->current();
  setWindowTitle(page.windowTitle().isEmpty() ? "clferry" : page.windowTitle() + " – clferry");
  sideBar_->markRunning(pages_->indexOf(session_.runningPage()));
  // Stop is always at hand: here, or while presenting in the toolbar.
  const bool wanted = (page.showsSettings() || session_.running()) &&
                      (page.info().presentsSettings || !session_.presentAction().isChecked());
  for (QWidget* part : std::array<QWidget*, 2>{settings_, controls_}) part->setVisible(wanted);
  controls_->refresh();
}

void MainWindow::focusPage() {
  Page& page = pages_->current();
  page.showsSettings() && !controls_->isHidden() ? controls_->setFocus() : page.setFocus();
}

void MainWindow::present(bool on) {
  // The hall's screen is no larger for having more pixels, so the text grows with them.
  const QSizeF pixels = screen()->size();
  const qreal wanted =
      on ? 1.4 * std::max(1.0, std::min(pixels.width() / 1280, pixels.height() / 720)) : 1;
  scaleText(*centralWidget(), wanted / std::exchange(textScale_, wanted));
  sideBar_->setHidden(on);
  tools_->showPage(pages_->current());
  refresh();
  menus_->setMaximumHeight(on ? 0 : QWIDGETSIZE_MAX);  // A hidden one would lose its keys.
  setWindowState(windowState().setFlag(Qt::WindowFullScreen, on));
  focusPage();
}

void MainWindow::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) return session_.presentAction().setChecked(false);
  QMainWindow::keyPressEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!session_.running() && event->mimeData()->hasUrls());
}

void MainWindow::dropEvent(QDropEvent* event) { pages_->openDropped(event->mimeData()->urls()); }

void MainWindow::closeEvent(QCloseEvent* event) {
  session_.presentAction().setChecked(false);
  for (const Page* page : pages_->all()) page->saveSettings();
  QSettings().setValue("geometry", saveGeometry());
  QMainWindow::closeEvent(event);
}

}  // namespace clferry
