#pragma once

#include <QWidget>

#include "core/trace/traced_program.hpp"

class QCheckBox;
class QFormLayout;
class QLineEdit;

namespace clferry {

/// Which program to trace, and how. It is remembered between starts.
class ProgramForm : public QWidget {
 public:
  ProgramForm();

  /// All but the trace file.
  [[nodiscard]] trace::Launch launch() const;
  [[nodiscard]] trace::Staging trial() const;
  void save() const;

 private:
  void addPath(QFormLayout& form, const QString& label, QLineEdit* field,
               const std::function<void()>& ask);

  QLineEdit* program_;
  QLineEdit* arguments_;
  QLineEdit* folder_;
  QCheckBox* contents_;
  QCheckBox* trial_;
};

}  // namespace clferry
