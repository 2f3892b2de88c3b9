#include "core/analysis/charts/chart_overlay.hpp"
#include "core/base/overloaded.hpp"

namespace clferry {

std::vector<std::string> seriesOf(const ChartData& chart) {
  std::vector<std::string> all;
  std::visit(Overloaded{[](std::monostate) {},
                        [&](const auto& parts) {
                          for (const auto& part : parts) {
                            const std::string& series = seriesName(part.subject);
                            if (std::ranges::count(all, series) == 0) all.push_back(series);
                          }
                        }},
             chart.content);
  return all;
}

ChartData withoutSeries(ChartData chart, const std::set<std::string>& hidden) {
  const auto isHidden = [&](const auto& part) { return hidden.contains(seriesName(part.subject)); };
  const bool emptied = std::visit(
      Overloaded{[](std::monostate) { return false; },
                 [&](auto& parts) { return std::erase_if(parts, isHidden) > 0 && parts.empty(); }},
      chart.content);
  if (emptied) chart.content = {};
  std::erase_if(chart.legend, [&](const Subject& each) { return hidden.contains(each.run); });
  return chart;
}

}  // namespace clferry
