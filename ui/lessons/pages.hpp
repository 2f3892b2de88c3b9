#pragma once

#include "core/lessons/class/class_report.hpp"
#include "core/lessons/lesson_report.hpp"
#include "core/report/forms/html.hpp"
#include "ui/charts/pictures.hpp"

// HTML pages with their pictures. They need a QApplication.
namespace clferry {

/// The one that is handed in.
inline std::string worksheetPage(const Worksheet& sheet) {
  const auto draw = [](const ChartData& chart) { return pictureOf(chart); };
  return withData(asHtml(documentOf(sheet, pictureOf(sheet.lesson.diagram), draw)),
                  handInOf(sheet));
}

inline std::string classPage(const Gathering& gathering) {
  return asHtml(documentOf(gathering, [](const ChartData& chart) { return pictureOf(chart); }));
}

}  // namespace clferry
