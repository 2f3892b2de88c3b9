#include "ui/widgets/images/image_pane.hpp"

#include <QMenu>
#include <QWidgetAction>
#include <limits>

#include "ui/widgets/events.hpp"
#include "ui/widgets/fields.hpp"
#include "ui/widgets/images/image_view.hpp"
#include "ui/widgets/images/level_sliders.hpp"
#include "ui/widgets/images/plane_picker.hpp"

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
  if (output && output->fault.empty() && output->shape.size.isVolume()) return "Transpose";
  return output && !output->fault.empty() ? "Device's transpose: wrong" : "Device's transpose";
}

}  // namespace

ImagePane::ImagePane()
    : left_(new ImageView("frameView")),
      right_(new ImageView("transposeView")),
      leftPlane_(new PlanePicker("frame")),
      rightPlane_(new PlanePicker("result")),
      leftCaption_(plainLabel("frameCaption")),
      rightCaption_(plainLabel("transposeCaption")),
      readout_(hintLabel("readout")),
      sliders_(new LevelSliders),
      differenceWanted_(checkBox("difference", "&Show where the result is wrong")) {
  for (QLabel* label : {leftCaption_, rightCaption_, readout_}) {
    label->setWordWrap(false);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  }
  const std::array heads{sideBySide({{leftCaption_, 1}, {leftPlane_, 1}}, 2),
                         sideBySide({{rightCaption_, 1}, {rightPlane_, 1}}, 2)};
  QBoxLayout* both = stacked(
      {{stacked({heads[0], {left_, 1}}, 2), 1}, {stacked({heads[1], {right_, 1}}, 2), 1}}, 5);
  setLayout(stacked({{both, 1}, differenceWanted_, sideBySide({{readout_, 1}, menuButton()})}, 2));
  whenever(*this, QEvent::Resize, [=, this] {
    const bool tall = height() - 5 * fontMetrics().height() > width();
    both->setDirection(tall ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    for (QBoxLayout* head : heads)
      head->setDirection(tall ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
  });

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
  for (const PlanePicker* plane : {leftPlane_, rightPlane_})
    connect(plane, &PlanePicker::moved, this, &ImagePane::refresh);
  connect(sliders_, &LevelSliders::moved, this, &ImagePane::refresh);
  connect(differenceWanted_, &QCheckBox::toggled, this, &ImagePane::refresh);
}

QWidget* ImagePane::menuButton() {
  auto* menu = new QMenu(this);
  menu->addAction("Zoom &In", this, [this] { left_->zoomBy(2); });
  menu->addAction("Zoom &Out", this, [this] { left_->zoomBy(0.5); });
  menu->addAction("Show the &Whole", this, [this] {
    left_->fit();
    sliders_->reset();
  });
  auto* levels = new QWidgetAction(menu);
  levels->setDefaultWidget(sliders_);
  menu->addAction(levels);
  QToolButton* button = toolButton("imageMenu", "Adjust ", "The zoom and the grey scale");
  button->setAutoRaise(true);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(menu);
  return button;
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
  refresh();
}

void ImagePane::showPhantom(Shape shape) {
  // A large one is only sketched, since this follows each key that is typed into the size.
  const auto [width, height, depth] = shape.size;
  const std::uint32_t shrink =
      (std::max({width, height, depth}) - 1) / (shape.size.isVolume() ? 160 : 2048) + 1;
  showFrame(makePhantom({{std::max(1U, width / shrink), std::max(1U, height / shrink),
                          std::max(std::min(depth, 2U), depth / shrink)},
                         shape.pixel}));
  exact_ = shrink == 1;
  calibration_ = {};
  summary_ = qtText(describe(shape));
  refresh();
}

void ImagePane::showRun(const Run& run, std::size_t chosenCase) {
  if (!followsRun_) return;
  ofKernel_ = run.plan().kernel.has_value();
  const Picture* frame = run.picture(PictureKind::frame);
  setLeft(frame == nullptr ? Frame() : shownOf(*frame), frame != nullptr && !frame->pixels.empty());
  summary_ = qtText(describe(run.plan().pictured));
  if (frame != nullptr && !exact_)
    summary_ += frame->preview.empty() ? ", kept private" : ", saved as a preview";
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
  const Frame before = std::exchange(frame_, frame);
  if (frame.empty() || frame.bytes().data() == before.bytes().data()) return;
  const Levels earlier = std::exchange(range_, levelsOf(frame));
  const bool resized = std::exchange(zoomedSize_, frame.size()) != frame.size();
  if (resized) left_->fit();
  if (resized || earlier != range_) sliders_->choose(usualLevelsOf(frame), range_);
}

bool ImagePane::showsDifference() const { return difference_ && differenceWanted_->isChecked(); }

void ImagePane::refresh() {
  const Levels levels = sliders_->levelsWithin(range_);
  left_->setLevels(levels);
  left_->setFrame(leftPlane_->planeOf(frame_), Sampling::average,
                  ofKernel_ && !followsRun_ ? "A run shows it" : "");
  leftCaption_->setText("Frame" + (exact_ ? leftPlane_->caption() : ""));
  differenceWanted_->setVisible(difference_.has_value());
  const bool marks = ofKernel_ && difference_ && output_ && !showsDifference();
  right_->setMarks(marks ? rightPlane_->planeOf(shownOf(*difference_)) : Frame());
  if (difference_ && showsDifference()) {
    right_->setFrame(rightPlane_->planeOf(shownOf(*difference_)), Sampling::largest);
    rightCaption_->setText("Wrong pixels, in white" + rightPlane_->caption());
    right_->setLevels({0, std::numeric_limits<float>::min()});
  } else {
    right_->setFrame(rightPlane_->planeOf(output_ ? shownOf(*output_) : Frame()), Sampling::average,
                     placeholder_);
    const QString ofKernel = marks ? "Result: red is wrong" : "Result";
    rightCaption_->setText((ofKernel_ ? ofKernel : captionOf(output_)) + rightPlane_->caption());
    // A preview's shades already span the picture's own range.
    const bool previewAlone = exact_ && output_ && output_->pixels.empty();
    right_->setLevels(previewAlone ? Levels{0, 255} : levels);
    if (ofKernel_ && !right_->frame().empty())
      right_->setLevels(sliders_->levelsWithin(levelsOf(shownOf(output_.value()))));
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
  const PlanePicker& plane = *(&view == left_ ? leftPlane_ : rightPlane_);
  const PixelType type = view.frame().shape().pixel;
  const auto bytes = view.frame().pixel(static_cast<std::size_t>(pixel->x()),
                                        static_cast<std::size_t>(pixel->y()));
  QString value = qtText(formatPixel(type, bytes));
  const bool ofFrame =
      &view == left_ || (!showsDifference() && output_ && output_->kind == PictureKind::transpose);
  if (ofFrame && calibration_.rescales() && channelCount(type) == 1) {
    value = QString("%1, stored as %2")
                .arg(calibration_.slope * readChannel(type, bytes, 0) + calibration_.intercept)
                .arg(value);
  }
  readout_->setText(qtText(describePlace(plane.volume().size(), plane.indexOf(*pixel))) + " = " +
                    value);
}

}  // namespace clferry
