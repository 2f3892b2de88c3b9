#pragma once

#include <QWidget>

#include "core/run/run.hpp"
#include "core/storage/source_code.hpp"

class QLabel;

namespace clferry {

class CodeView;
class DiagramView;

/// What one row really did: where its bytes went, its OpenCL calls, and its kernels' source.
class CodePane : public QWidget {
 public:
  CodePane();

  void showCase(const Run& run, std::size_t caseIndex);

 private:
  /// The text of the user's kernel, and the names of clferry's own.
  using Sources = std::pair<std::string, std::vector<std::string>>;

  void fill();

  QLabel* title_;
  DiagramView* diagram_;
  QLabel* calls_;
  QLabel* sourceTitle_;
  CodeView* source_;
  Sources shownSources_;
  std::vector<StepCall> shownCalls_;
  QString whyNoCalls_ = "Choose a row to see the OpenCL calls that it times.";
};

}  // namespace clferry
