#pragma once

#include <QWidget>
#include <functional>

#include "core/trace/traced_program.hpp"

class QCheckBox;
class QLineEdit;

namespace clferry {

/// Which program to trace, and how. It is remembered between starts.
class ProgramForm : public QWidget {
 public:
  /// `tryFixes` is what its button does.
  explicit ProgramForm(const std::function<void()>& tryFixes);

  void showCommand(const QString& program, const QString& arguments);
  /// The folder stays.
  void showCommand(std::span<const std::string> command);
  /// All but the trace file.
  [[nodiscard]] trace::Launch launch() const;
  void save() const;

 private:
  QLineEdit* program_;
  QLineEdit* arguments_;
  QLineEdit* folder_;
  QCheckBox* contents_;
};

}  // namespace clferry
