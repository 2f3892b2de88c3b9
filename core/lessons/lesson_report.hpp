#pragma once

#include "core/lessons/worksheet.hpp"
#include "core/report/document.hpp"

// What is said of a lesson, in the terminal, the window and the page that is handed in.
namespace clferry {

/// The question, its introduction, and the diagram in words.
report::Document questionOf(const Lesson& lesson);

/// Each claim beside the prediction and each run's verdict. A row's subject is its claim.
report::Table verdictsOf(const Worksheet& sheet);

/// Why a claim could be so, and what each run found of it.
report::Document evidenceFor(const Worksheet& sheet, std::size_t claim);

/// The results of one run, under its heading and its device.
report::Document figuresOf(const JudgedRun& judged);

/// Each claim with its verdicts and evidence, then the explanation.
report::Document summaryOf(const Worksheet& sheet);

/// The page that is handed in.
report::Document documentOf(const Worksheet& sheet, report::Picture diagram,
                            const std::function<report::Picture(const ChartData&)>& draw);

}  // namespace clferry
