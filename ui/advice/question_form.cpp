#include "ui/advice/question_form.hpp"

#include <QFileInfo>

#include "core/run/options.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

QuestionForm::QuestionForm(Session& session)
    : frame_(&session.frame()),
      kernel_(comboBox("adviceKernel", {"None: the transfer alone", "That of the Kernel page"},
                       "With your kernel, up, kernel and down are ranked together")),
      pitch_(textField("pitch", "No padding", "Bytes from one row of host memory to the next")),
      offset_(textField("offset", "0", "Bytes from a page boundary to the first pixel")),
      allocation_(comboBox("allocation", {"I allocate it", "A library hands it over"},
                           "Host memory from a camera's library cannot be pinned memory")),
      frames_(comboBox("adviceFrames", {"The same each time", "Each is different"},
                       qtText(setting::frames->tip))),
      rate_(typedOrPicked("rate", {"25", "30", "60", "120", "1000"},
                          "Sets the budget: the time that one frame may take")),
      direction_(comboBox("direction", {"Up to the device", "Down to the host", "Round trip"},
                          "A round trip goes up, through a kernel and down")),
      access_(comboBox("access", {"Linear, by a pointer", "Sampled, as an image"},
                       "How your kernel reaches the pixels")),
      object_(comboBox("object", {"New or reused", "New for each frame", "Reused"},
                       "Whether your program can keep the device's buffer or image")) {
  rate_->setCurrentIndex(1);
  frames_->setCurrentIndex(static_cast<int>(Frames::different));
  QFormLayout* form = formOf(this);
  form->addRow("&Kernel", kernel_);
  form->addRow("Fr&ames/s", rate_);
  form->addRow("D&irection", direction_);
  form->addRow("Acc&ess", access_);
  form->addRow("O&bject", object_);
  form->addRow("Memor&y", allocation_);
  form->addRow("Frames", frames_);
  form->addRow("Ro&w pitch", pitch_);
  form->addRow("&Offset", offset_);
  connect(frame_, &FrameFields::changed, this, &QuestionForm::changed);
  whenEdited(*this, [this] { Q_EMIT changed(); });
  connect(kernel_, &QComboBox::currentIndexChanged, this, [this] {
    for (QComboBox* box : {direction_, access_}) box->setEnabled(!includesKernel());
    if (includesKernel())
      direction_->setCurrentIndex(static_cast<int>(advice::Direction::roundTrip));
  });
  connect(&session.kernel(), &KernelChoice::changed, this, [this, &session] {
    kernel_->setItemText(1, QFileInfo(session.kernel().path()).fileName());
    if (includesKernel()) Q_EMIT changed();
  });
  connect(&session.kernel(), &KernelChoice::adviceWanted, this,
          [this] { kernel_->setCurrentIndex(1); });
}

bool QuestionForm::includesKernel() const { return kernel_->currentIndex() > 0; }

advice::Question QuestionForm::question() const {
  const auto typed = [](const QString& text) { return text.trimmed().toStdString(); };
  // Not as one initialiser: g++ 12 destroys a nested aggregate twice if a later member throws.
  advice::Question question;
  question.framesPerSecond = advice::parseFrameRate(typed(rate_->currentText()));
  question.direction = pickedIn<advice::Direction>(direction_);
  question.access = pickedIn<advice::Access>(access_);
  question.allocation = pickedIn<advice::Allocation>(allocation_);
  Request& request = question.request;
  if (frame_->image().empty()) {
    setOption(request, FrameOption::size, typed(frame_->typed().size.remove(' ')));
    request.pixels = {frame_->typed().pixel};
  } else {
    request.useImage(frame_->imageName(), frame_->image().shape());
  }
  request.set(setting::frames, {pickedIn<Frames>(frames_)});
  request.set(setting::object, allOf<ObjectUse>());
  if (const int only = object_->currentIndex() - 1; only >= 0) {
    request.set(setting::object, {static_cast<ObjectUse>(only)});
  }
  for (const auto& [option, field] :
       {std::pair<Option, QLineEdit*>(setting::pitch, pitch_), {setting::hostOffset, offset_}}) {
    if (const auto text = typed(field->text()); !text.empty()) setOption(request, option, text);
  }
  return question;
}

}  // namespace clferry
