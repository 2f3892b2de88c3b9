#include "ui/session/raw_dialog.hpp"

#include <QDialogButtonBox>
#include <QFileInfo>

#include "core/base/errors.hpp"
#include "ui/widgets/appearance.hpp"
#include "ui/widgets/fields.hpp"

namespace clferry {

RawDialog::RawDialog(const QString& path, std::optional<RawLayout> last, QWidget* parent)
    : QDialog(parent),
      length_(static_cast<Bytes>(QFileInfo(path).size())),
      size_(textField({}, "Width × height, or width × height × depth", {})),
      pixel_(pixelBox()),
      bigEndian_(new QCheckBox("&Big-endian (high bytes first)")),
      verdict_(plainLabel("rawVerdict")) {
  setWindowTitle("Open Raw Data");
  verdict_->setAlignment(Qt::AlignTop);
  verdict_->setMinimumSize(fontMetrics().averageCharWidth() * 58, fontMetrics().lineSpacing() * 4);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Open | QDialogButtonBox::Cancel);
  open_ = buttons->button(QDialogButtonBox::Open);

  auto* form = new QFormLayout(this);
  form->addRow(
      plainLabel("rawFile", QFileInfo(path).fileName() + " has no header, so say what it holds."));
  form->addRow("Si&ze", size_);
  form->addRow("Pi&xel", pixel_);
  form->addRow(QString(), bigEndian_);
  form->addRow(verdict_);
  form->addRow(buttons);

  if (!last || last->shape.bytes() != length_) {
    const auto likely = shapesThatFit(length_);
    last = likely.empty() ? std::nullopt : std::optional(RawLayout{likely.front()});
  }
  if (last) {
    size_->setText(qtText(describe(last->shape.size)));
    pixel_->setCurrentIndex(static_cast<int>(last->shape.pixel));
    bigEndian_->setChecked(last->order == std::endian::big);
  }
  connect(size_, &QLineEdit::textChanged, this, &RawDialog::check);
  connect(pixel_, &QComboBox::currentIndexChanged, this, &RawDialog::check);
  connect(bigEndian_, &QCheckBox::toggled, this, &RawDialog::check);
  connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  check();
}

void RawDialog::check() {
  answer_.reset();
  const std::string size = size_->text().remove(' ').toStdString();
  QPalette colours = palette();
  try {
    if (!size.empty()) {
      const Shape shape{parseSize(size), pickedIn<PixelType>(pixel_)};
      checkRawLength(length_, shape);
      answer_ = {shape, bigEndian_->isChecked() ? std::endian::big : std::endian::little};
    }
    verdict_->setText(
        asSentence(whatWouldFit(length_, answer_ ? std::optional(answer_->shape) : std::nullopt)));
    colours.setColor(QPalette::WindowText, mutedText(palette()));
  } catch (const InputError& error) {
    verdict_->setText(asSentence(error.what()));
    colours.setColor(QPalette::WindowText, alarmText(palette()));
  }
  verdict_->setPalette(colours);
  open_->setEnabled(answer_.has_value());
}

}  // namespace clferry
