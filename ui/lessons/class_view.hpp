#pragma once

#include "core/lessons/class/gather.hpp"
#include "ui/charts/chart_view.hpp"
#include "ui/session/page.hpp"
#include "ui/widgets/headline.hpp"
#include "ui/widgets/reports/document_view.hpp"
#include "ui/widgets/reports/table_view.hpp"
#include "ui/widgets/tabs.hpp"

namespace clferry {

class FileActions;

/// A class's hand-ins, for one lesson at a time. It adds its exports to the page.
class ClassView : public Tabs {
 public:
  explicit ClassView(Page& page);

  void showClass(Gathering gathering);

 private:
  /// Without names, if those are hidden.
  [[nodiscard]] Gathering shown() const;
  void fill();

  Gathering gathering_;
  FileActions* exports_;
  Headline* headline_ = new Headline("classHeadline");
  QComboBox* lesson_ = comboBox("room");
  QCheckBox* nameless_ = checkBox("nameless", "Hide &names", "Students and files get numbers");
  TableView* claims_ = new TableView("classClaims", "Claims");
  ChartView* machines_ = new ChartView;
  TableView* kernels_ = new TableView("classKernels", "Kernels");
  DocumentView* answers_ = new DocumentView("classAnswers", "Answers");
  TableView* skipped_ = new TableView("skipped", "Skipped Files");
};

}  // namespace clferry
