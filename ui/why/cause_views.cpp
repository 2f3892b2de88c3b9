#include "ui/why/cause_views.hpp"

#include <QScrollBar>

#include "core/base/wording.hpp"
#include "core/user_kernel/why/report/why_report.hpp"
#include "ui/why/access_drawing.hpp"
#include "ui/widgets/reports/document_view.hpp"

namespace clferry {

CauseViews::CauseViews(QObject* parent)
    : QObject(parent),
      words_(new DocumentView("why", "Why")),
      picture_(new DrawingView("accessPicture", "Memory")) {
  connect(words_, &DocumentView::subjectChosen, this, [this](std::size_t place) {
    Q_EMIT lineChosen(causesInOrder(counted_).at(place).at);
    showCause(place);
  });
}

void CauseViews::showCounts(user::Counted counted) {
  showMessage({});
  counted_ = std::move(counted);
  report::Document document = causesOf(counted_);
  document.append(linesOf(counted_));
  words_->showDocument(document);
  words_->moveCursor(QTextCursor::Start);
  words_->verticalScrollBar()->setValue(0);
  showCostliest({});
  const std::vector causes = causesInOrder(counted_);
  const auto drawable =
      std::ranges::find_if(causes, [](auto& each) { return each.access.has_value(); });
  if (drawable != causes.end()) showCause(static_cast<std::size_t>(drawable - causes.begin()));
}

void CauseViews::showMessage(const std::string& text) {
  counted_ = {};
  drawn_.reset();
  words_->showMessage(text);
  picture_->showDrawing({{}, "The addresses that a line touches appear here."});
}

void CauseViews::showLine(const user::SourceLine& line) {
  if (line != drawn_) showCostliest(line);
}

void CauseViews::showCause(std::size_t place) {
  const user::KernelCause cause = causesInOrder(counted_).at(place);
  if (!cause.access) return showLine(cause.at);
  drawn_ = cause.at;
  picture_->showDrawing(drawingOf(*cause.access, isOfCpu(place, counted_)));
}

void CauseViews::showCostliest(const std::optional<user::SourceLine>& line) {
  const auto waste = [](const user::AccessCounts& each) {
    return std::pair(each.cost - each.ideal, each.cost);
  };
  const user::AccessCounts* costliest = nullptr;
  for (const user::LaunchCounts& launch : counted_.launches) {
    for (const user::AccessCounts& each : launch.accesses) {
      if (line.value_or(each.at) == each.at &&
          (costliest == nullptr || waste(each) > waste(*costliest)))
        costliest = &each;
    }
  }
  if (costliest == nullptr) return;
  drawn_ = costliest->at;
  picture_->showDrawing(drawingOf(*costliest, false));
}

std::vector<user::Diagnostic> CauseViews::remarks() const {
  std::vector<user::Diagnostic> all;
  for (const user::KernelCause& cause : causesInOrder(counted_)) {
    const bool elsewhere = counted_.onCpu && !isOfCpu(all.size(), counted_);
    all.push_back({cause.at.file, cause.at.line, 1,
                   inWords(name(cause.kind)) + (elsewhere ? " on a GPU" : ""), false});
  }
  return all;
}

}  // namespace clferry
