#include "ui/widgets/images/image_pane.hpp"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QToolButton>
#include <limits>

#include "ui/widgets/images/image_view.hpp"
#include "ui/widgets/images/level_sliders.hpp"
#include "ui/widgets/labels.hpp"

namespace clferry {
namespace {

const Frame& shownOf(const Picture& picture) {
  return picture.pixels.empty() ? picture.preview : picture.pixels;
}

std::optional<Picture> copyOf(const Picture* picture) {
  return picture == nullptr ? std::nullopt : std::optional(*picture);
}

QString captionOf(const std::optional<Picture>& output) {
  if (output && output->kind == PictureKind::result) return "This row's result";
  return output && !output->fault.empty() ? "Device's transpose: wrong" : "Device's transpose";
}

void addButton(QBoxLayout& row, const QString& text, const QString& tip,
               const std::function<void()>& action) {
  auto* button = new QToolButton;
  button->setText(text);
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  button->setMinimumWidth(button->sizeHint().height());
  QObject::connect(button, &QToolButton::clicked, action);
  row.addWidget(button);
}

}  // namespace

ImagePane::ImagePane()
    : left_(new ImageView("frameView")),
      right_(new ImageView("transposeView")),
      leftCaption_(plainLabel("frameCaption")),
      rightCaption_(plainLabel("transposeCaption")),
      readout_(hintLabel("readout")),
      sliders_(new LevelSliders),
      differenceWanted_(new QCheckBox("&Show where the result is wrong")) {
  differenceWanted_->setObjectName("difference");
  for (QLabel* label : {leftCaption_, rightCaption_, readout_}) {
    label->setWordWrap(false);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 5, 0, 0);
  grid->setSpacing(5);
  grid->addWidget(leftCaption_, 0, 0);
  grid->addWidget(rightCaption_, 0, 1);
  grid->addWidget(left_, 1, 0);
  grid->addWidget(right_, 1, 1);
  addControls(*grid);

  for (const ImageView* view : {left_, right_}) {
    ImageView* other = view == left_ ? right_ : left_;
    connect(view, &ImageView::viewportMoved, this, [this, other](Viewport viewport) {
      const bool transposed =
          !ofKernel_ && !showsDifference() && (!output_ || output_->kind == PictureKind::transpose);
      const bool mirrored = transposed || chosenTurns_;
      other->setViewport(mirrored ? viewport.transposed() : viewport);
    });
    connect(view, &ImageView::pointedAt, this,
            [this, view](std::optional<QPoint> pixel) { tellValue(*view, pixel); });
  }
  connect(sliders_, &LevelSliders::moved, this, &ImagePane::refresh);
  connect(differenceWanted_, &QCheckBox::toggled, this, &ImagePane::refresh);
}

void ImagePane::addControls(QGridLayout& grid) {
  auto* zoom = new QHBoxLayout;
  zoom->addWidget(readout_, 1);
  addButton(*zoom, "−", "Zoom out", [this] { left_->zoomBy(0.5); });
  addButton(*zoom, "+", "Zoom in", [this] { left_->zoomBy(2); });
  addButton(*zoom, "Fit", "Show the whole frame and all its values", [this] {
    left_->fit();
    sliders_->reset();
  });
  grid.addLayout(zoom, 2, 0, 1, 2);
  grid.addWidget(sliders_, 3, 0, 1, 2);
  grid.addWidget(differenceWanted_, 4, 0, 1, 2);
}

void ImagePane::showFrame(const Frame& frame) {
  followsRun_ = ofKernel_ = false;
  setLeft(frame, true);
  summary_ = qtText(describe(frame.shape()));
  placeholder_ = "A run transposes the frame on the device.";
  output_ = difference_ = std::nullopt;
  refresh();
}

void ImagePane::awaitKernel() {
  showFrame({});
  ofKernel_ = true;
  summary_.clear();
  placeholder_ = "No result yet";
  left_->setFrame({}, Sampling::average, "A run shows it");
  refresh();
}

void ImagePane::showPhantom(Shape shape) {
  // A large one is only sketched, since this follows each key that is typed into the size.
  const std::uint32_t shrink = (std::max(shape.size.width, shape.size.height) + 2047) / 2048;
  showFrame(makePhantom(
      {{std::max(1U, shape.size.width / shrink), std::max(1U, shape.size.height / shrink)},
       shape.pixel}));
  exact_ = shrink == 1;
  summary_ = qtText(describe(shape));
  refresh();
}

void ImagePane::showRun(const Run& run, std::size_t chosenCase) {
  if (!followsRun_) return;
  ofKernel_ = run.plan().kernel.has_value();
  const Picture* frame = run.picture(PictureKind::frame);
  setLeft(frame == nullptr ? Frame() : shownOf(*frame), frame != nullptr && !frame->pixels.empty());
  summary_ = qtText(describe(run.plan().pictured));
  if (frame != nullptr && !exact_) summary_ += ", saved as a preview";
  placeholder_ = run.finished() ? "This run has no picture." : "Waiting for the device";
  const Picture* result = run.picture(PictureKind::result, chosenCase);
  output_ = copyOf(result != nullptr ? result : run.picture(PictureKind::transpose));
  difference_ = copyOf(run.picture(PictureKind::difference, chosenCase));
  if (difference_) chosenTurns_ = difference_->turned == true;
  if (result != nullptr) chosenTurns_ = result->turned == true;
  refresh();
}

void ImagePane::setLeft(const Frame& frame, bool exact) {
  exact_ = exact;
  if (!frame.empty() && frame.bytes().data() != left_->frame().bytes().data()) {
    range_ = levelsOf(frame);
    if (std::exchange(zoomedSize_, frame.size()) != frame.size()) left_->fit();
  }
  left_->setFrame(frame, Sampling::average);
}

bool ImagePane::showsDifference() const { return difference_ && differenceWanted_->isChecked(); }

void ImagePane::refresh() {
  const Levels levels = sliders_->levelsWithin(range_);
  left_->setLevels(levels);
  leftCaption_->setText("Frame");
  differenceWanted_->setVisible(difference_.has_value());
  if (difference_ && showsDifference()) {
    rightCaption_->setText("Wrong pixels, in white");
    right_->setFrame(shownOf(*difference_), Sampling::largest);
    right_->setLevels({0, std::numeric_limits<float>::min()});
  } else {
    rightCaption_->setText(ofKernel_ ? "Result" : captionOf(output_));
    right_->setFrame(output_ ? shownOf(*output_) : Frame(), Sampling::average, placeholder_);
    // A preview's shades already span the picture's own range.
    const bool previewAlone = exact_ && output_ && output_->pixels.empty();
    right_->setLevels(previewAlone ? Levels{0, 255} : levels);
    if (ofKernel_ && output_)
      right_->setLevels(sliders_->levelsWithin(levelsOf(shownOf(*output_))));
  }
  left_->setAccessibleName(leftCaption_->text());
  right_->setAccessibleName(rightCaption_->text());
  const auto inUse = [](const QWidget* view) { return view->underMouse() || view->hasFocus(); };
  if (!inUse(left_) && !inUse(right_)) readout_->setText(summary_);
}

void ImagePane::tellValue(const ImageView& view, std::optional<QPoint> pixel) {
  if (!pixel || !exact_ || (&view == right_ && output_ && output_->pixels.empty())) {
    readout_->setText(summary_);
    return;
  }
  const Frame& frame = view.frame();
  const auto value = formatPixel(
      frame.shape().pixel,
      frame.pixel(static_cast<std::size_t>(pixel->x()), static_cast<std::size_t>(pixel->y())));
  readout_->setText(QString("(%1, %2) = %3").arg(pixel->x()).arg(pixel->y()).arg(qtText(value)));
}

}  // namespace clferry
