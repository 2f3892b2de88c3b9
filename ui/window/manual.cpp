#include "ui/window/manual.hpp"

#include <QDesktopServices>
#include <QDialog>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolBar>

#include "ui/widgets/appearance.hpp"
#include "ui/widgets/layouts.hpp"

namespace clferry {
namespace {

constexpr int manualWidth = 920;

QUrl urlOfPage(const QString& page) { return QUrl("qrc:/manual/docs/").resolved(page); }

/// The pages of docs/, as they were when clferry was built.
class ManualView final : public QTextBrowser {
 public:
  ManualView() {
    setObjectName("manual");
    setAccessibleName("Manual");
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
      const QUrl whole = source().resolved(link);
      if (whole.scheme() != "qrc") return void(QDesktopServices::openUrl(whole));
      // A link to a file of the source has nowhere to go.
      if (whole.path().endsWith(".md")) setSource(whole);
    });
    connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
      polishPage();
      scrollToHeading(url.fragment());
    });
  }

  QVariant loadResource(int type, const QUrl& name) override {
    if (type != QTextDocument::ImageResource) return QTextBrowser::loadResource(type, name);
    const QImage image(":" + source().resolved(name).path());
    return image.scaledToWidth(std::min(image.width(), manualWidth - 80), Qt::SmoothTransformation);
  }

 private:
  void polishPage() {
    document()->setDocumentMargin(20);
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
      auto* table = qobject_cast<QTextTable*>(frame);
      if (table == nullptr) continue;
      QTextTableFormat format = table->format();
      format.setCellPadding(5);
      format.setCellSpacing(0);
      format.setBorder(0);
      format.setTopMargin(8);
      format.setBottomMargin(8);
      table->setFormat(format);
      for (int cell = 0; cell < table->rows() * table->columns(); ++cell) {
        const int row = cell / table->columns();
        QTextTableCell striped = table->cellAt(row, cell % table->columns());
        QTextCharFormat ground = striped.format();
        ground.setBackground(row % 2 == 0 ? palette().alternateBase() : palette().base());
        striped.setFormat(ground);
      }
    }
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      for (const QTextLayout::FormatRange& range : block.textFormats()) {
        if (!range.format.isAnchor()) continue;
        QTextCursor link(block);
        link.setPosition(block.position() + range.start);
        link.setPosition(link.position() + range.length, QTextCursor::KeepAnchor);
        QTextCharFormat colour;
        colour.setForeground(accentText(palette()));
        link.mergeCharFormat(colour);
      }
      if (block.blockFormat().headingLevel() == 0) continue;
      QTextBlockFormat format = block.blockFormat();
      format.setTopMargin(18);
      format.setBottomMargin(6);
      QTextCursor(block).setBlockFormat(format);
    }
  }

  // Qt gives Markdown's headings no anchors.
  void scrollToHeading(const QString& anchor) {
    static const QRegularExpression dropped(R"([^\w -])");
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
      if (block.blockFormat().headingLevel() == 0 ||
          block.text().toLower().remove(dropped).replace(' ', '-') != anchor)
        continue;
      moveCursor(QTextCursor::End);
      setTextCursor(QTextCursor(block));
      return;
    }
  }
};

QDialog* newManual(QWidget* window) {
  auto* dialog = new QDialog(window);
  dialog->setObjectName("manualWindow");
  dialog->setWindowTitle("Manual – clferry");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->resize(manualWidth, window->height() - 60);
  auto* view = new ManualView;
  auto* bar = new QToolBar;
  QAction* back = bar->addAction("‹ Back", QKeySequence::Back, view, &QTextBrowser::backward);
  back->setEnabled(false);
  QObject::connect(view, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
  bar->addAction("Contents", view, [view] { view->setSource(urlOfPage("../README.md#manual")); });
  dialog->setLayout(stacked({bar, view}, 0));
  return dialog;
}

}  // namespace

void showManual(QWidget* window, const QString& page) {
  auto* dialog = window->findChild<QDialog*>("manualWindow");
  if (dialog == nullptr) dialog = newManual(window);
  dialog->show();
  dialog->raise();
  dialog->findChild<QTextBrowser*>()->setSource(urlOfPage(page));
}

}  // namespace clferry
