#pragma once

#include "core/analysis/charts/chart_data.hpp"

// What one case adds to a chart, be it of one run or of several.
namespace clferry {

/// Past this many, a comparison shows one job, and says so.
inline constexpr std::size_t mostBars = 120;

/// Every case that the user asked for; or the chosen case's group, if they are more than `most`.
std::vector<std::size_t> shownCases(const Results& results, std::size_t chosen, std::size_t most);

/// The label names each setting that is not the same for all the cases in the run.
Subject subjectOf(const Result& result, const Results& results);

/// `label` names what a chart of one case or one job is about.
std::string titleOf(ChartKind kind, const std::string& label);

/// The case is among `results`, whose groups give the bar its job.
Bar barInJob(Subject subject, const Result& result, const Results& results);

/// Says that only one job is shown, or what tells apart routes whose names have the same words.
std::string noteOn(const Bars& bars, const Results& results);

/// At counts that are 2% apart, which is finer than a logarithmic axis shows.
std::vector<Curve::Point> runningMean(std::span<const Nanos> times);

Histogram histogramOf(Subject subject, std::span<const Nanos> times, const Timing& timing);
Bars phaseBars(const Subject& subject, const Record& record, const Result& result);
RateCurve rateCurve(const SweptRoute& route, const Results& results);

/// The chosen case if it has a timeline, else the first that has one, else null.
const Result* streamNear(const Run& run, const Results& results, std::size_t chosen);
void addQueues(StreamQueues& queues, const Subject& subject, const Record& record);

}  // namespace clferry
