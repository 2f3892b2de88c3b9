#pragma once

#include "core/lessons/worksheet.hpp"

// A worksheet as markup, for the window's pages and for the page that is handed in.
namespace clferry {

/// What each trial found of one claim, and why it could be so.
std::string evidenceHtml(const Worksheet& sheet, std::size_t claim);

/// The results of one trial, under its heading and its device.
std::string resultsHtml(const Trial& trial);

/// The question, the prediction, the verdicts and the charts. Needs a QApplication.
std::string worksheetPage(const Worksheet& sheet);

}  // namespace clferry
