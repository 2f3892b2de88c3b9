#pragma once

#include <QVariantMap>
#include <QWidget>

#include "ui/session/kernel_choice.hpp"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace clferry {

/// Which kernel, and what is tried with it. It is remembered between starts, and so are edits that
/// have not been saved.
class KernelForm : public QWidget {
  Q_OBJECT

 public:
  explicit KernelForm(KernelChoice& choice);

  void askForFile();
  /// Offers the file beside the starters, and chooses it.
  void open(const QString& path);
  void save() const;
  [[nodiscard]] bool runsOnSave() const;
  [[nodiscard]] bool triesRewrites() const;
  /// Throws InputError.
  [[nodiscard]] Millis timeLimit() const;
  /// Those that are about one kernel, by their names.
  [[nodiscard]] QVariantMap fields() const;
  void setFields(const QVariantMap& fields);

 Q_SIGNALS:
  void chosen();

 private:
  void restore();
  void takeOptions();
  [[nodiscard]] std::array<QLineEdit*, 5> kernelFields() const;

  KernelChoice* choice_;
  QComboBox* file_;
  QLineEdit* name_;
  QLineEdit* arguments_;
  QLineEdit* defines_;
  QLineEdit* locals_;
  QLineEdit* expect_;
  QLineEdit* timeLimit_;
  QCheckBox* roundUp_;
  QCheckBox* triesRewrites_;
  QCheckBox* runsOnSave_;
};

}  // namespace clferry
