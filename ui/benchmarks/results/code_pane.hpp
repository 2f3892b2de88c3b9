#pragma once

#include <QWidget>

#include "core/files/source_code.hpp"
#include "core/run/run.hpp"

class QTabBar;

namespace clferry {

class CodeView;

/// The real source of one row: its timed step, and each kernel that it ran.
class CodePane : public QWidget {
 public:
  CodePane();

  void showCase(const Run& run, std::size_t caseIndex, const Catalog& catalog);

 private:
  QTabBar* parts_;
  CodeView* view_;
  std::vector<std::string> classes_;
  std::vector<std::string> kernels_;
  std::string usersSource_;
  std::vector<Listing> listings_;
};

}  // namespace clferry
